def test_a_change_waits_and_then_runs_once_with_exactly_its_arguments(dot, tools, shop):
    request = dot.asks(tools["add_order"], item="hinges", quantity=3)
    assert (request.state, shop.calls) == ("waiting", [])

    dot.runs(dot.runs(request))

    request.refresh_from_db()
    assert (request.state, request.result, request.counts) == ("done", "Shop answered: Did add_order.", True)
    assert shop.calls == [("add_order", {"item": "hinges", "quantity": 3})]
