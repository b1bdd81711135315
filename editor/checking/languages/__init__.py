"""The languages whose code can be checked, and building a program from it."""

from editor.checking.languages import java, javascript, native, python

# Where some code shows as many signs of two, the earlier is taken.
LANGUAGES = {
    language.id: language for language in (native.C, native.CPP, java.JAVA, javascript.JAVASCRIPT, python.PYTHON)
}
