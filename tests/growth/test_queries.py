from dataclasses import replace

from benchmarks.growth import filling
from benchmarks.growth.cast import Cast
from benchmarks.growth.specimens import furnish
from benchmarks.growth.stages import stage
from benchmarks.growth.visits import Visitor

TINY = filling.Size(agents=18, waiting=6, entries=0, oddments=5, busiest=2)
BY_CHANCE = 4  # a page of the ledger looks up only the kinds of thing that its entries mention


def test_every_address_answers_and_none_makes_more_queries_as_the_office_grows(committed_db, settings):
    settings.METRICS_TOKEN = "growth-" * 6
    patterns = filling.Patterns(Cast.found_office())
    things = furnish(patterns.cast, patterns.ivy) | stage(patterns.cast)

    def queries_at(size):
        filling.grow(patterns, size)
        return {visit.name: visit.queries() for visit in Visitor(things).visits() if not visit.grows_with}

    fewer = queries_at(TINY)
    more = queries_at(replace(TINY, agents=28))

    assert {name: (fewer[name], more[name]) for name in fewer if more[name] > fewer[name] + BY_CHANCE} == {}
