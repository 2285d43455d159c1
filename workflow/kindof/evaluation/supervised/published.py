"""Tables 4 and 5 of "Hypernyms under Siege", under this package's names. All figures are AP@100."""

# The best supervised method, always concat, and the best unsupervised one.
TABLE_4 = {
    ("EVALution", "mero"): ("dependency-based l2", 0.998, "apsyn joint freq", 0.886),
    ("EVALution", "attrib"): ("GloVe-100 l2", 1.0, "inv_cl dep ppmi", 0.877),
    ("EVALution", "antonym"): ("dependency-based l2", 1.0, "inv_cl joint ppmi", 0.773),
    ("EVALution", "synonym"): ("dependency-based l1", 0.996, "slqs_sub win2 plmi", 0.813),
    ("BLESS", "mero"): ("GloVe-50 l1", 1.0, "slqs_sub win5 freq", 0.939),
    ("BLESS", "coord"): ("GloVe-300 l1", 1.0, "slqs_row_sub joint plmi", 0.938),
    ("BLESS", "attri"): ("GloVe-100 l1", 1.0, "slqs_sub dep freq", 0.938),
    ("BLESS", "event"): ("GloVe-100 l1", 1.0, "slqs_sub dep freq", 0.847),
    ("BLESS", "random-n"): ("word2vec l1", 0.995, "cos_weeds win2d ppmi", 0.818),
    ("BLESS", "random-j"): ("GloVe-200 l1", 1.0, "slqs_sub dep freq", 0.917),
    ("BLESS", "random-v"): ("word2vec l1", 1.0, "slqs_sub dep freq", 0.895),
    ("LenciBenotto", "antonym"): ("dependency-based l2", 0.917, "inv_cl joint ppmi", 0.807),
    ("LenciBenotto", "synonym"): ("GloVe-300 l1", 0.946, "inv_cl win5d freq", 0.914),
    ("Weeds", "coord"): ("dependency-based l2", 0.873, "inv_cl win2d freq", 0.824),
}

# The method, its figure before and after switched pairs are added, and how many of them it accepts.
TABLE_5 = {
    ("BLESS", "supervised"): ("concat word2vec l1", 0.995, 0.575, "121 of 139"),
    ("BLESS", "unsupervised"): ("cos_weeds win2d ppmi", 0.818, 0.882, None),
}
