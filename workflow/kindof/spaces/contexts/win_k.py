"""The K vocabulary words on each side, within the sentence: `cute-j`, `milk-n`."""

NAMES = "win(?P<k>[1-9][0-9]*)"
SUMS = "win{k}d"
