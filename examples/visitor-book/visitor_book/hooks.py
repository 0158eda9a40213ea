from datetime import date

from staffroom.kit import Hook, ToolCall


class ClosedOnSundays(Hook):
    def before(self, call: ToolCall) -> str | None:
        if call.tool == "print_badge" and date.fromisoformat(call.arguments["day"]).isoweekday() == 7:
            return "We are closed on Sundays."
        return None
