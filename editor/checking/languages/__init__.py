"""The languages whose code can be checked, and building a program from it."""

from editor.checking.languages import java, javascript, kotlin, native, python

# Where some code shows as many signs of two, the earlier is taken.
_ALL = (native.C, native.CPP, java.JAVA, javascript.JAVASCRIPT, python.PYTHON, kotlin.KOTLIN)
LANGUAGES = {language.id: language for language in _ALL}
