"""One file per scorer that reads the whole study, and not one space."""
