"""All that depends on the language. Each language is a folder of two files: its words and its patterns."""
