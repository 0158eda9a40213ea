"""A stranger's text, made fit for a prompt."""


def one_line(text: str, longest: int) -> str:
    """Short, with nothing hidden in it, and unable to start a line of its own."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= longest else f"{line[:longest]}… (cut short)"
