"""Where a declared input stands in a text. The kit's reader then reads it, exactly."""
