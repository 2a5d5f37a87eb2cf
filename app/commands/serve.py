def command() -> None:
    """Being built."""
    raise NotImplementedError
