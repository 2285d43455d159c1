"""One file per scorer that reads more than one space: patterns, frequencies, spelling."""
