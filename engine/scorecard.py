"""The layout of Player.rounds: a round's scorecard, and the record of all rounds."""

from engine import const

DEALS = const(9)  # in a round
SIZE = const(96)

# Where each thing lies.
IN_HAND = const(0)  # which of the round's deals the game in hand is, from 1; or 0
DONE = const(1)  # deals booked
FIRST_ATTEMPT = const(2)  # set as the round is finished
SCORES = const(3)  # for each deal: its score + SCORE_BIAS, and the AIDED bit
NUMBER = const(12)  # 0 for no round
BESTS = const(13)  # for each deal, the best possible score
DEAL_NUMBERS = const(22)  # two bytes each
RECORD_AT = const(40)
RECORD = "<HBh"  # rounds finished; the best unaided first attempt's number, or 0, and its score
TRIED = const(64)  # a bit for each round that has been finished, or given up once begun

SCORE_BIAS = const(52)
AIDED = const(0x80)
