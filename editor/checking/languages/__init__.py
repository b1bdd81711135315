"""The languages whose code can be checked, and building a program from it."""
