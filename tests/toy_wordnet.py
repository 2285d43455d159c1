"""The toy taxonomy as WordNet database files."""

from toy import NOUNS, UNLISTED

_LEXNAMES = ["noun.Tops", *(f"noun.{name}" for name in NOUNS)]


def write_wordnet(folder):
    synsets = [("entity", None, 0)]
    for number, (name, nouns) in enumerate(NOUNS.items(), 1):
        listed = [noun for noun in nouns if noun not in UNLISTED]
        synsets += [(name, "entity", number), *((noun, name, number) for noun in listed[:3])]
        synsets += [(noun, listed[at % 3], number) for at, noun in enumerate(listed[3:])]
    width = 100  # of every line, so that offsets are known beforehand
    offset = {word: width * at for at, (word, _, _) in enumerate(synsets)}
    data = []
    for word, parent, lexname in synsets:
        pointers = f"001 @ {offset[parent]:08} n 0000" if parent else "000"
        data.append(
            f"{offset[word]:08} {lexname:02} n 01 {word} 0 {pointers} | a gloss".ljust(width - 1) + "\n"
        )
    folder.mkdir()
    for pos in ("noun", "verb", "adj", "adv"):
        for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc"):
            (folder / name).write_text("")
    (folder / "data.noun").write_text("".join(data))
    (folder / "index.noun").write_text(
        "".join(f"{word} n 1 0 1 0 {at:08}\n" for word, at in sorted(offset.items()))
    )
    (folder / "lexnames").write_text("".join(f"{at:02}\t{name}\t1\n" for at, name in enumerate(_LEXNAMES)))
    return folder
