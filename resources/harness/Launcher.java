package gridwright;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Starts a program whatever its class is called and however private its method is.
 *
 * <p>"find METHOD CLASS..." prints the first class that has the method. "run METHOD CLASS" calls it: main with no
 * arguments, any other with the board on standard input.
 */
public final class Launcher {
    private static final int NO_ENTRY = 3;

    public static void main(String[] arguments) throws Throwable {
        if (arguments[0].equals("find")) {
            find(arguments);
            return;
        }
        try {
            run(load(arguments[2]), arguments[1]);
        } catch (InvocationTargetException wrapped) {
            throw withoutOwnFrames(wrapped.getCause());
        } catch (ExceptionInInitializerError wrapped) {
            throw withoutOwnFrames(wrapped.getCause());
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

    private static Method entry(Class<?> owner, String name) {
        boolean isMain = name.equals("main");
        Method withoutParameters = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(name)) continue;
            Class<?>[] types = method.getParameterTypes();
            if (types.length == 1 && (types[0] == String[].class || !isMain && types[0] == int[][].class)) return method;
            if (types.length == 0 && isMain) withoutParameters = method;
        }
        return withoutParameters;
    }

    private static void run(Class<?> owner, String name) throws Exception {
        Method method = entry(owner, name);
        method.setAccessible(true);
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instantiate(owner);
        if (name.equals("main")) {
            method.invoke(receiver, method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
            return;
        }
        String literal = new BufferedReader(new InputStreamReader(System.in)).readLine();
        Object board = literal.startsWith("[\"") ? strings(literal) : numbers(literal);
        Object value = method.invoke(receiver, new Object[] {board});
        try (OutputStream file = new FileOutputStream("gridwright-returned")) {
            file.write((value + "\n").getBytes("UTF-8"));
        }
        System.exit(0);
    }

    private static Object instantiate(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instantiate(outer)) : constructor.newInstance();
    }

    private static String[] strings(String literal) {
        List<String> rows = new ArrayList<>();
        for (int index = literal.indexOf('"'); index >= 0; index = literal.indexOf('"', index + 1)) {
            StringBuilder row = new StringBuilder();
            while (literal.charAt(++index) != '"') row.append(literal.charAt(literal.charAt(index) == '\\' ? ++index : index));
            rows.add(row.toString());
        }
        return rows.toArray(new String[0]);
    }

    private static int[][] numbers(String literal) {
        StringTokenizer rows = new StringTokenizer(literal, "]");
        List<int[]> board = new ArrayList<>();
        while (rows.hasMoreTokens()) {
            StringTokenizer cells = new StringTokenizer(rows.nextToken(), "[, ");
            int[] row = new int[cells.countTokens()];
            for (int column = 0; column < row.length; column++) row[column] = Integer.parseInt(cells.nextToken());
            if (row.length > 0) board.add(row);
        }
        return board.toArray(new int[0][]);
    }

    private static Throwable withoutOwnFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int end = frames.length;
        while (end > 0 && !"Submitted.java".equals(frames[end - 1].getFileName())) end--;
        if (end > 0) error.setStackTrace(Arrays.copyOf(frames, end));
        return error;
    }
}
