"""Everyday things that go by names with no word in common. A match through one is always checked."""

from collections.abc import Iterator

from agents.skills.orders.words import words_of

_NAMES = """
    aubergine/eggplant, courgette/zucchini, coriander/cilantro, rocket/arugula, potato/spud/tattie,
    spring onion/scallion/salad onion, swede/rutabaga, beetroot/beet, pepper/capsicum, chickpea/garbanzo,
    prawn/shrimp, mince/ground beef, sausage/banger, biscuit/cookie, sweet/candy, sandwich/sarnie/butty,
    baguette/french stick, bap/bread roll/barm/bun, icing sugar/powdered sugar, cornflour/cornstarch,
    refuse sack/bin bag/bin liner/rubbish bag/trash bag/garbage bag/black bag/black sack,
    toilet roll/loo roll/toilet paper/loo paper/toilet tissue, kitchen roll/paper towel/kitchen towel,
    washing up liquid/dish soap, napkin/serviette, cling film/plastic wrap, hoover/vacuum,
    nappy/diaper, plaster/band aid, torch/flashlight, bulb/lamp, tap/faucet, spanner/wrench,
    plasterboard/drywall, skirting/baseboard, wall plug/rawlplug, cable tie/zip tie, allen key/hex key,
    worktop/countertop, door wedge/door stop/doorstop, chopping board/cutting board, coaster/drink mat,
    biro/ballpoint, drawing pin/thumbtack, eraser/rubber, sticky tape/sellotape, sticky note/post it,
    jumper/sweater/pullover, trainer/sneaker, wellington/welly, sofa/couch/settee, duvet/quilt
"""
_GROUPS = [[frozenset(words_of(name)) for name in group.split("/")] for group in _NAMES.split(",")]


def other_names(words: set[str]) -> Iterator[frozenset[str]]:
    for group in _GROUPS:
        if any(name <= words for name in group):
            yield from (name for name in group if not name <= words)
