"""Opening books: their file, and how to read one."""
