"""One file per measure over a space. See docs/measures.md for how to add one."""
