package gridwright;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.*;
import java.util.*;

/** Writes the notes of a watched program. See sites.py for what they are, and dialects.py for the manners. */
public final class Probes {
    private static final int BRIEF = 1, ITEM = 2, PLAIN = 8, KEY = 16;
    private static final int MOST_NOTES = 600000, LONGEST_TEXT = 24, MOST_FIELDS = 8, DEEPEST = 6;
    private static final long MOST_NANOSECONDS = 3000000000L, START = System.nanoTime();
    private static final int WIDTH = Math.max(12, 3 + Integer.parseInt(System.getenv("GRIDWRIGHT_SIDE")));
    private static final StringBuilder NOTES = new StringBuilder();
    private static final Map<Integer, Known> KNOWN = new HashMap<>();
    private static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();
    private static int whole, values, notes, lastId;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread() {
            public void run() { flush("[-1,null],\n"); }
        });
    }

    /** Held weakly, since a program may make a large table for every search. */
    private static final class Known extends WeakReference<Object> {
        final int id = ++lastId;
        Known next;
        int size = -1;
        boolean isItem;

        Known(Object container) { super(container); }
    }

    public static boolean note(int site, boolean value) { write(site, value); return value; }
    public static char note(int site, char value) { write(site, value); return value; }
    public static byte note(int site, byte value) { write(site, value); return value; }
    public static short note(int site, short value) { write(site, value); return value; }
    public static int note(int site, int value) { write(site, value); return value; }
    public static long note(int site, long value) { write(site, value); return value; }
    public static float note(int site, float value) { write(site, value); return value; }
    public static double note(int site, double value) { write(site, value); return value; }
    public static <T> T note(int site, T value) { write(site, value); return value; }

    public static void mark(int site) { write(site, null); }

    public static boolean first(boolean value, boolean noted) { return value; }
    public static boolean first(boolean value, Object noted) { return value; }
    public static int first(int value, Object noted) { return value; }
    public static <T> T first(T value, Object noted) { return value; }

    private static synchronized void write(int site, Object value) {
        if ((site & PLAIN) != 0 && !isPlain(value) && (isContainer(value) || fields(value).isEmpty())) return;
        NOTES.setLength(whole);
        NOTES.append('[').append(site >> 5).append(',');
        put(value, site & 31, 0);
        close("],\n");
        whole = NOTES.length();
        if (whole > 1 << 16) flush("");
        if (++notes % 256 == 0 && System.nanoTime() - START > MOST_NANOSECONDS) {
            if (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() > MOST_NANOSECONDS) stop();
        }
    }

    private static void stop() {
        flush("");
        Runtime.getRuntime().halt(0);
    }

    private static synchronized void flush(String ending) {
        try (OutputStream file = new FileOutputStream("gridwright-watched", true)) {
            file.write((NOTES.substring(0, whole) + ending).getBytes("UTF-8"));
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
        NOTES.setLength(whole = 0);
    }

    /** Every value is followed by a comma, which the end of its list takes away. */
    private static void close(String marks) {
        if (NOTES.charAt(NOTES.length() - 1) == ',') NOTES.setLength(NOTES.length() - 1);
        NOTES.append(marks);
    }

    private static boolean isPlain(Object value) {
        return value == null || value instanceof Number || value instanceof Boolean || value instanceof Character
            || value instanceof CharSequence || value instanceof Enum;
    }

    private static boolean isContainer(Object value) {
        if (value == null) return false;
        // A class of the program's own may run its code when it is looked into.
        boolean isLibrarys = value.getClass().getClassLoader() == null;
        return value.getClass().isArray()
            || isLibrarys && (value instanceof List || value instanceof Set || value instanceof Map);
    }

    private static boolean isRow(Object value) {
        return isContainer(value) || value instanceof CharSequence && ((CharSequence) value).length() > 1;
    }

    private static void put(Object value, int manner, int depth) {
        if (++values > MOST_NOTES) stop();
        if (value == null || depth > DEEPEST) {
            NOTES.append("null,");
        } else if (isContainer(value) || (manner & (ITEM | KEY)) == ITEM && isRow(value)) {
            putContainer(value, manner, depth);
        } else if (value instanceof Character && (Character) value < ' ') {
            NOTES.append((int) (Character) value).append(',');
        } else if (value instanceof Number || value instanceof Boolean) {
            boolean isReal = value instanceof Double || value instanceof Float;
            NOTES.append(isReal && !Double.isFinite(((Number) value).doubleValue()) ? null : value).append(',');
        } else if (isPlain(value)) {
            putText(value instanceof Enum ? ((Enum<?>) value).name() : value.toString());
        } else if (fields(value).isEmpty()) {
            NOTES.append("null,");
        } else {
            NOTES.append('[');
            for (Field field : fields(value)) {
                try {
                    put(field.get(value), KEY, depth + 1);
                } catch (IllegalAccessException error) {
                    NOTES.append("null,");
                }
            }
            close("],");
        }
    }

    private static void putText(String text) {
        NOTES.append('"');
        for (int index = 0; index < Math.min(text.length(), LONGEST_TEXT); index++) {
            char next = text.charAt(index);
            if (next >= ' ' && next <= '~' && next != '"' && next != '\\') NOTES.append(next);
            else NOTES.append("\\u").append(Integer.toHexString(0x10000 | next).substring(1));
        }
        NOTES.append("\",");
    }

    private static void putContainer(Object value, int manner, int depth) {
        boolean isKeyed = value instanceof Set || value instanceof Map;
        int size = value instanceof Map ? ((Map<?, ?>) value).size()
            : value instanceof Collection ? ((Collection<?>) value).size()
            : value instanceof CharSequence ? ((CharSequence) value).length() : Array.getLength(value);
        if ((manner & KEY) != 0) {
            NOTES.append('[');
            for (Object item : items(value, Math.min(size, MOST_FIELDS))) put(item, KEY, depth + 1);
            close("],");
            return;
        }
        Known known = known(value);
        known.isItem |= (manner & ITEM) != 0;
        NOTES.append("{\"id\":").append(known.id).append(',');
        // A list that has grown unseen is given again.
        if ((manner & BRIEF) == 0 || known.size < 0 || known.size != size && !isKeyed) {
            known.size = size;
            Class<?> type = value.getClass().getComponentType();
            boolean hasRows = type != null && (type.isArray() || type == String.class)
                || size > 0 && isRow(items(value, 1).get(0));
            int count = Math.min(size, isKeyed || !known.isItem && !hasRows ? 16 * WIDTH * WIDTH : WIDTH);
            NOTES.append("\"size\":").append(size).append(",\"items\":[");
            for (Object item : items(value, count)) put(value instanceof Set ? true : item, ITEM, depth + 1);
            close("],");
            if (isKeyed) {
                NOTES.append("\"keys\":[");
                Object keys = value instanceof Map ? ((Map<?, ?>) value).keySet() : value;
                for (Object key : items(keys, count)) put(key, KEY, depth + 1);
                close("],");
            }
        }
        close("},");
    }

    private static List<Object> items(Object value, int count) {
        List<Object> items = new ArrayList<>(count);
        Object listed = value instanceof Map ? ((Map<?, ?>) value).values() : value;
        Iterator<?> each = listed instanceof Collection ? ((Collection<?>) listed).iterator() : null;
        for (int index = 0; index < count; index++) {
            if (value instanceof CharSequence) items.add(((CharSequence) value).charAt(index));
            else items.add(each == null ? Array.get(value, index) : each.next());
        }
        return items;
    }

    private static Known known(Object container) {
        if (container instanceof String) return new Known(null); // equal rows may be one object, to no harm
        int hash = System.identityHashCode(container);
        for (Known known = KNOWN.get(hash); known != null; known = known.next) {
            if (known.get() == container) return known;
        }
        Known known = new Known(container);
        known.next = KNOWN.put(hash, known);
        return known;
    }

    /** Those that hold plain values, of a small class of the program's own or of a point. */
    private static List<Field> fields(Object value) {
        Class<?> type = value.getClass();
        List<Field> fields = FIELDS.get(type);
        if (fields != null) return fields;
        FIELDS.put(type, fields = new ArrayList<>());
        if (type.getClassLoader() == null && !type.getName().equals("java.awt.Point")) return fields;
        for (Field field : type.getDeclaredFields()) {
            boolean isPlain = field.getType().isPrimitive() || field.getType().getName().startsWith("java.lang.");
            if (!isPlain || field.isSynthetic() || Modifier.isStatic(field.getModifiers())) continue;
            if (type.getClassLoader() != null) field.setAccessible(true);
            fields.add(field);
        }
        if (fields.size() > MOST_FIELDS) fields.clear();
        return fields;
    }
}
