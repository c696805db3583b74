"""A bad network between the page and the real server. A pattern is Playwright's: a glob or a regular expression."""

import time

WAIT_SECONDS = 20


class Held:
    """Holds back the requests that match, to be let through late, in any order, or never."""

    def __init__(self, page, pattern):
        self.page, self.routes, self.is_holding = page, [], True
        page.route(pattern, self._arrive)

    def _arrive(self, route):
        if self.is_holding:
            self.routes.append(route)
        else:
            route.fallback()

    def wait_for(self, count=1):
        deadline = time.monotonic() + WAIT_SECONDS
        while len(self.routes) < count:
            assert time.monotonic() < deadline, f"{len(self.routes)} of {count} requests came"
            self.page.wait_for_timeout(20)

    def answer(self, number=0):
        """Gives one request, counted from 0, its real answer, and the page a moment to show it."""
        self.wait_for(number + 1)
        route = self.routes[number]
        route.fulfill(response=route.fetch())
        self.page.wait_for_timeout(200)

    def stop(self):
        """Later requests go through."""
        self.is_holding = False


def refuse(page, pattern, times=1, code="overloaded", status=503, retry_after=1):
    """The next requests that match are refused, as by a busy server."""
    problem = {"status": status, "code": code, "detail": "Refused.", "faults": []}
    headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
    page.route(pattern, lambda route: route.fulfill(status=status, headers=headers, json=problem), times=times)


def lose_answer(page, pattern, times=1):
    """The next requests that match reach the server, but their answers do not come back."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=times)
