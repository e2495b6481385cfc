"""Cards and numbers as the screen writes them."""


def name(card: int) -> str:
    return rank_name(card >> 2) + "♣♦♥♠"[card & 3]


def rank_name(rank: int) -> str:
    return "10" if rank == 9 else "A23456789TJQK"[rank]


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number)


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" + "s" * (count != 1)
