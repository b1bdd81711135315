"""Rewriting a program in C, C++, Java or JavaScript so that it notes what it does, as `running.sites` specifies."""
