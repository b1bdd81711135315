"""A judge's input, declared once as data. Its reader, writer, limits and signature follow from that."""
