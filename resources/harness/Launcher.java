package gridwright;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Starts a program whatever its class is called and however private its method is.
 *
 * <p>"find METHOD CLASS..." prints the first class that has the method. "run METHOD CLASS" calls it: main with no
 * arguments, any other with those on standard input. A METHOD is as "solution:int,string[]", or "main:". In a batch,
 * each input gets the program's classes loaded afresh, so no static field outlives its board.
 */
public final class Launcher {
    private static final int NO_ENTRY = 3;
    private static final boolean IS_BATCH = System.getenv("GRIDWRIGHT_BATCH") != null;
    private static final String MARK = "\036gridwright\036";
    private static final Error EXITED = new Error();
    private static volatile boolean hasExited;

    public static void main(String[] arguments) throws Throwable {
        if (arguments[0].equals("find")) {
            find(arguments);
            return;
        }
        if (System.getenv("GRIDWRIGHT_SAMPLE") != null) new Sampler().start();
        try {
            if (IS_BATCH) runBatch(arguments[2], arguments[1]);
            String returned = run(load(arguments[2]), arguments[1]);
            if (returned == null) return;
            write("gridwright-returned", returned.getBytes("UTF-8"));
            System.exit(0);
        } catch (InvocationTargetException wrapped) {
            throw withoutOwnFrames(wrapped.getCause());
        } catch (ExceptionInInitializerError wrapped) {
            throw withoutOwnFrames(wrapped.getCause());
        }
    }

    /** The program's calls of System.exit come here. */
    public static void exit(int code) {
        if (!IS_BATCH || code != 0) System.exit(code);
        hasExited = true;
        throw EXITED;
    }

    private static void runBatch(String owner, String name) throws Exception {
        OutputStream real = new FileOutputStream(FileDescriptor.out);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            if (error != EXITED) Runtime.getRuntime().halt(1);
        });
        for (String input : new String(readAll(System.in), "UTF-8").split("\0")) {
            hasExited = false;
            write("input.txt", input.getBytes("UTF-8"));
            System.setIn(new ByteArrayInputStream(input.getBytes("UTF-8")));
            System.setOut(new PrintStream(new UntilExit(real), true, "UTF-8"));
            String returned = null;
            try {
                returned = run(Class.forName(owner, false, new FreshClasses()), name);
            } catch (InvocationTargetException wrapped) {
                if (wrapped.getCause() != EXITED) throw wrapped;
            }
            Thread[] threads = new Thread[64];
            for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
                if (threads[index] != Thread.currentThread() && !threads[index].isDaemon()) threads[index].join();
            }
            real.write((MARK + (returned == null ? "" : returned) + MARK).getBytes("UTF-8"));
        }
        Runtime.getRuntime().halt(0);
    }

    /** Notes the program's stack now and then: that of a thread at work, if there is one. */
    private static final class Sampler extends Thread {
        Sampler() { setDaemon(true); }

        public void run() {
            try (PrintStream stacks = new PrintStream("gridwright-stacks")) {
                for (; ; sleep(10)) {
                    StackTraceElement[] chosen = {};
                    for (Map.Entry<Thread, StackTraceElement[]> each : getAllStackTraces().entrySet()) {
                        if (each.getKey().isDaemon() || each.getValue().length == 0) continue;
                        if (chosen.length == 0 || each.getKey().getState() == State.RUNNABLE) chosen = each.getValue();
                    }
                    stacks.println("--\n" + Arrays.toString(Arrays.copyOf(chosen, 24)));
                }
            } catch (IOException | InterruptedException | OutOfMemoryError error) {
                // What has been noted will do.
            }
        }
    }

    /** Closing it leaves the real stream open for the next board. */
    private static final class UntilExit extends OutputStream {
        private final OutputStream real;

        UntilExit(OutputStream real) { this.real = real; }

        public void write(int value) throws IOException { write(new byte[] {(byte) value}, 0, 1); }

        public void write(byte[] bytes, int start, int count) throws IOException {
            if (!hasExited) real.write(bytes, start, count);
        }
    }

    private static final class FreshClasses extends ClassLoader {
        private static final Map<String, byte[]> FILES = new HashMap<>();

        FreshClasses() { super(getSystemClassLoader().getParent()); }

        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("kotlin.") || name.startsWith("gridwright.")) return load(name);
            if (!FILES.containsKey(name)) {
                try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                    FILES.put(name, readAll(file));
                } catch (IOException | NullPointerException error) {
                    throw new ClassNotFoundException(name);
                }
            }
            return defineClass(name, FILES.get(name), 0, FILES.get(name).length);
        }
    }

    private static byte[] readAll(InputStream stream) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[1 << 14];
        for (int count; (count = stream.read(buffer)) > 0; ) all.write(buffer, 0, count);
        return all.toByteArray();
    }

    private static void write(String name, byte[] bytes) throws IOException {
        new File(name).delete();
        try (OutputStream file = new FileOutputStream(name)) {
            file.write(bytes);
        }
    }

    private static void find(String[] arguments) throws Exception {
        for (int index = 2; index < arguments.length; index++) {
            if (entry(load(arguments[index]), arguments[1]) != null) {
                System.out.println("entry " + arguments[index]);
                return;
            }
        }
        System.exit(NO_ENTRY);
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Launcher.class.getClassLoader());
    }

    private static Method entry(Class<?> owner, String wanted) {
        String[] words = wanted.split("[:,]");
        Method withoutParameters = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(words[0])) continue;
            StringJoiner types = new StringJoiner(",", words[0] + ":", "");
            for (Type type : method.getGenericParameterTypes()) types.add(kind(type));
            if (types.toString().equals(words.length == 1 ? "main:string[]" : wanted)) return method;
            if (types.toString().equals(wanted)) withoutParameters = method;
        }
        return withoutParameters;
    }

    /** Of an array or a list; otherwise null. */
    private static Type element(Type type) {
        if (type instanceof Class) return ((Class<?>) type).getComponentType();
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (!(type instanceof ParameterizedType)) return null;
        Type element = ((ParameterizedType) type).getActualTypeArguments()[0];
        return element instanceof WildcardType ? ((WildcardType) element).getUpperBounds()[0] : element;
    }

    private static String kind(Type type) {
        if (element(type) != null) return kind(element(type)) + "[]";
        boolean isWhole = type == int.class || type == Integer.class || type == long.class || type == Long.class;
        return isWhole ? "int" : type == String.class ? "string" : "other";
    }

    /** What a function returned; null for main. */
    private static String run(Class<?> owner, String wanted) throws Exception {
        Method method = entry(owner, wanted);
        method.setAccessible(true);
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instantiate(owner);
        if (wanted.equals("main:")) {
            method.invoke(receiver, method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
            return null;
        }
        Literals literals = new Literals(new BufferedReader(new InputStreamReader(System.in)).readLine());
        List<Object> arguments = new ArrayList<>();
        for (Type type : method.getGenericParameterTypes()) arguments.add(literals.next(type));
        return spelt(method.invoke(receiver, arguments.toArray())) + "\n";
    }

    private static Object instantiate(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instantiate(outer)) : constructor.newInstance();
    }

    /** Values in JSON, with commas between them. */
    private static final class Literals {
        private final String text;
        private int at;

        Literals(String text) { this.text = text + " "; }

        Object next(Type type) {
            while (text.charAt(at) == ',' || text.charAt(at) == ' ') at++;
            if (element(type) != null) return list(type);
            StringBuilder word = new StringBuilder();
            if (type == String.class) {
                while (text.charAt(++at) != '"') word.append(text.charAt(text.charAt(at) == '\\' ? ++at : at));
                at++;
                return word.toString();
            }
            while (", ]".indexOf(text.charAt(at)) < 0) word.append(text.charAt(at++));
            if (type == int.class || type == Integer.class) return Integer.valueOf(word.toString());
            return Long.valueOf(word.toString());
        }

        private Object list(Type type) {
            List<Object> items = new ArrayList<>();
            for (at++; text.charAt(at) != ']'; ) items.add(next(element(type)));
            at++;
            if (type instanceof ParameterizedType) return items;
            Type raw = element(type) instanceof Class ? element(type) : ((ParameterizedType) element(type)).getRawType();
            Object array = Array.newInstance((Class<?>) raw, items.size());
            for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
            return array;
        }
    }

    /** As JSON, as far as it can be. */
    private static String spelt(Object value) {
        if (value instanceof CharSequence || value instanceof Character) {
            return '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
        }
        StringJoiner items = new StringJoiner(", ", "[", "]");
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) items.add(spelt(item));
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) items.add(spelt(Array.get(value, index)));
        } else {
            return String.valueOf(value);
        }
        return items.toString();
    }

    private static Throwable withoutOwnFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int end = frames.length;
        while (end > 0 && !String.valueOf(frames[end - 1].getFileName()).startsWith("Submitted.")) end--;
        if (end > 0) error.setStackTrace(Arrays.copyOf(frames, end));
        return error;
    }
}
