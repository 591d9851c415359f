def is_common_word(key: str) -> bool | None:
    return None
