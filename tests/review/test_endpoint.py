import asyncio
import itertools
import json
import socket
import threading
import time

import pytest

from canary.model.answer import Finding
from canary.model.diff import Change
from canary.review.endpoint import connection, routes
from canary.review.reviewer import ModelUnknown, ReviewerDown, ReviewerRejected
from canary.system import limits
from tests.review.asking import BASE, BUG, CHANGE, DIFF, ask, ask_many, at, build
from tests.support.endpoint import CLEAN, Endpoint, Response, completion

KEY = "made-up/key-0123456789"
WITH_KEY = 'api_key_env = "REVIEW_KEY"\n'


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setenv("REVIEW_KEY", KEY)
    monkeypatch.setattr(routes, "_BACKOFF", lambda state: 0)


@pytest.fixture
def port():
    """A port of our own, which refuses connections until it listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


def url_of(port):
    return f"http://127.0.0.1:{port.getsockname()[1]}/v1"


def failure(status, message="no", headers=None, **error):
    return Response({"error": {"message": message, **error}}, status, headers or {})


def message(finish_reason="stop", **fields):
    return Response({"choices": [{"message": fields, "finish_reason": finish_reason}]})


def in_turn(*replies):
    """The last reply repeats."""
    waiting = itertools.chain(replies, itertools.repeat(replies[-1]))
    return lambda request: next(waiting)


def ask_in_turn(reviewer, times):
    async def one_by_one():
        try:
            return [(await reviewer.ask(CHANGE)).verdict for _ in range(times)]
        finally:
            await reviewer.close()

    return asyncio.run(one_by_one())


def test_a_call_sends_only_what_was_configured(endpoint, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "EVAL_TOKEN"):
        monkeypatch.setenv(name, "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nAuthorization: Bearer ambient")
    endpoint.reply = lambda request: completion(BUG, "m-1-2024-08-06")
    review = ask(build(at(endpoint.url)))
    [request] = endpoint.requests
    assert (review.verdict, review.served_model) == ("bug", "m-1-2024-08-06")
    assert (review.prompt_tokens, review.completion_tokens) == (100, 20)
    assert request.path == "/v1/chat/completions" and DIFF in request.text
    assert request.body | {"messages": None} == {"model": "m-1", "temperature": 0, "messages": None}
    assert "ambient" not in str(request.headers) and "authorization" not in request.headers


def test_headers_params_schema_and_no_temperature(endpoint, monkeypatch):
    monkeypatch.setenv("REVIEW_KEY", f"{KEY}\n")
    monkeypatch.setenv("TEAM", "blue")
    more = (
        'headers = { X-Plain = "1", x-team = { env = "TEAM" } }\nparams = { seed = 7, reasoning = { effort = "low" } }'
    )
    reviewer = build(at(endpoint.url, f"{WITH_KEY}temperature = false\njson_schema = true\n{more}"))
    ask(reviewer)
    [request] = endpoint.requests
    assert request.headers.items() >= {"authorization": f"Bearer {KEY}", "x-plain": "1", "x-team": "blue"}.items()
    assert "temperature" not in request.body and reviewer.identity.temperature is None
    assert (request.body["seed"], request.body["reasoning"]) == (7, {"effort": "low"})
    assert request.body["response_format"]["json_schema"]["schema"]["properties"]["verdict"]["enum"] == ["bug", "clean"]


@pytest.mark.parametrize("path", ["", "/openai/", "/openai/deployments/m-1"])
def test_azure(endpoint, path):
    ask(build(at(endpoint.url.removesuffix("/v1") + path, f'{WITH_KEY}api_version = "2024-10-21"')))
    [request] = endpoint.requests
    assert request.path == "/openai/deployments/m-1/chat/completions?api-version=2024-10-21"
    assert request.headers["api-key"] == KEY and "authorization" not in request.headers


@pytest.mark.parametrize(
    ("response", "verdict"),
    [
        (Response({"choices": []}), "error"),
        (Response({"choices": [None]}), "error"),
        (Response([1]), "error"),
        (failure(200, "upstream failed"), "error"),
        (Response(b"<html>Sign in</html>", 200, {"Content-Type": "text/html"}), "error"),
        (Response(b"<html>Sign in</html>"), "error"),
        (Response(iter([b'{"choices"']), 200, {"Content-Length": "99"}), "error"),
        (Response(b" " * (limits.REPLY_BYTES + 1)), "error"),
        (failure(408), "error"),
        (failure(413), "error"),
        (failure(400, "This model's maximum context length is 8192 tokens"), "error"),
        (failure(429, "Request too large for m-1 on tokens per min (TPM): Limit 30000, Requested 41000"), "error"),
        (message("error", content=CLEAN), "error"),
        (message("content_filter: PROHIBITED_CONTENT", content=""), "refusal"),
        (failure(403, 'm-1 requires moderation on OpenAI. Your input was flagged for "violence"'), "refusal"),
        (message(content="Let me report that.", tool_calls=[{"function": {"arguments": BUG}}]), "bug"),
        (message(content=BUG, tool_calls=[{"function": {"arguments": {"path": "a.py"}}}]), "bug"),
        (message(content=None), "malformed"),
        (message(content=None, reasoning_content=BUG), "malformed"),
        (message(content=CLEAN, reasoning=BUG), "clean"),
        (message(content=[{"type": "thinking", "text": CLEAN}, {"type": "text", "text": BUG}]), "bug"),
        (message(content=None, tool_calls=[{"function": {"arguments": BUG}}]), "bug"),
        (message(content=None, refusal="No."), "refusal"),
        (message("content_filter", content=""), "refusal"),
        (failure(400, code="content_filter"), "refusal"),
    ],
    ids=lambda value: str(getattr(value, "body", value)).partition(" at 0x")[0][:40],
)
def test_what_a_response_may_hold(endpoint, response, verdict):
    endpoint.reply = lambda request: response
    assert ask(build(at(endpoint.url))).verdict == verdict


@pytest.mark.parametrize(
    ("response", "raised", "said"),
    [
        (failure(401, "Incorrect API key"), ReviewerRejected, "the key in REVIEW_KEY"),
        (failure(403, "Forbidden"), ReviewerRejected, "HTTP 403: Forbidden"),
        (failure(400, "API key not valid"), ReviewerRejected, "REVIEW_KEY"),
        (Response(b"404 page not found", 404), ReviewerRejected, "Check the URL"),
        (failure(400, "Unsupported value: 'temperature' does not support 0"), ReviewerRejected, "temperature = false"),
        (failure(404, "The model `m-1` does not exist", code="model_not_found"), ModelUnknown, 'serve "m-1"'),
        (failure(404, code="DeploymentNotFound"), ModelUnknown, "reviewer.model"),
        (failure(400, "m-1 is not a valid model ID"), ModelUnknown, "valid model"),
        (failure(429, "Out of money", code="insufficient_quota"), ReviewerDown, "Out of money"),
        (failure(400, "Budget has been exceeded!", type="budget_exceeded"), ReviewerDown, "Budget"),
        (failure(429, "Over", type="budget_exceeded"), ReviewerDown, "Over"),
        (failure(400, "max_tokens is too large: 99999"), ReviewerRejected, "Change or remove max_tokens"),
        (failure(503, headers={"Retry-After": "3600"}), ReviewerDown, "overload"),
        (failure(402), ReviewerDown, "HTTP 402"),
        (failure(429, headers={"Retry-After": "3600"}), ReviewerDown, "rate limit"),
        (failure(429, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), ReviewerDown, "rate limit"),
    ],
)
def test_what_asking_again_cannot_mend_is_asked_once(endpoint, response, raised, said):
    endpoint.reply = lambda request: response
    with pytest.raises(raised, match=said) as caught:
        ask(build(at(endpoint.url, WITH_KEY + "params = { max_tokens = 99999 }")))
    assert type(caught.value) is raised and len(endpoint.requests) == 1


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refusal_of_one_diff_is_an_error_for_that_case_alone(endpoint, status):
    def firewall(request):
        if "DROP TABLE" in request.text:
            return failure(status, "Blocked")
        time.sleep(0.2)
        return BUG

    endpoint.reply = firewall
    refused = Change(DIFF.replace("None", "DROP TABLE"), {"src/pool.py": BASE.replace("None", "DROP TABLE")})
    assert [review.verdict for review in ask_many(build(at(endpoint.url)), [refused, CHANGE])] == ["error", "bug"]


def test_a_key_that_every_call_is_refused_for_is_still_fatal(endpoint):
    endpoint.reply = lambda request: failure(401, "Incorrect API key")
    with pytest.raises(ReviewerRejected):
        ask_many(build(at(endpoint.url, WITH_KEY)), [CHANGE] * 4)


def test_rate_limits_and_passing_faults_are_waited_out(endpoint):
    limited = [failure(status, headers={"retry-after-ms": "10"}) for status in (429, 503, 529, 503, 529)]
    endpoint.reply = in_turn(*limited, failure(503), failure(429), failure(200, code=502), BUG)
    assert ask(build(at(endpoint.url))).verdict == "bug"
    assert len(endpoint.requests) == 9


def test_cancelling_a_wait_leaves_the_reviewer_closable(endpoint):
    endpoint.reply = lambda request: failure(429, headers={"Retry-After": "60"})
    reviewer = build(at(endpoint.url))

    async def cancel():
        asking = asyncio.create_task(reviewer.ask(CHANGE))
        while not endpoint.requests:
            await asyncio.sleep(0.01)
        asking.cancel()
        await asyncio.wait([asking])
        await reviewer.close()
        return asking.cancelled(), len(asyncio.all_tasks())

    assert asyncio.run(cancel()) == (True, 1)


def test_a_dripping_body_meets_the_deadline(endpoint):
    def drip():
        while True:
            time.sleep(0.02)
            yield b" "

    endpoint.reply = lambda request: Response(drip())
    review = ask(build(at(endpoint.url, "timeout = 0.5")))
    assert (review.verdict, "no answer within 0.5 s" in review.text) == ("error", True)


def test_a_port_that_refuses_is_down(port):
    with pytest.raises(ReviewerDown, match="connection failed"):
        ask_many(build(at(url_of(port))), [CHANGE] * 8)


def test_a_server_that_never_accepts_is_down(port, monkeypatch):
    monkeypatch.setattr(connection, "_SILENCE_SECONDS", 0.05)
    monkeypatch.setattr(connection, "_CONNECT_SECONDS", 0.3)
    port.listen()
    with pytest.raises(ReviewerDown, match=r"answers nothing|does not take connections"):
        ask(build(at(url_of(port))))


def test_a_slow_model_is_not_taken_for_dead(endpoint, monkeypatch):
    monkeypatch.setattr(connection, "_SILENCE_SECONDS", 0.01)
    probed = threading.Event()
    monkeypatch.setattr(
        endpoint.RequestHandlerClass, "do_HEAD", lambda handler: (handler.send_error(404), probed.set()), False
    )
    endpoint.reply = lambda request: BUG if probed.wait(30) else CLEAN
    assert ask(build(at(endpoint.url))).verdict == "bug"


@pytest.mark.parametrize(("status", "raised"), [(500, ReviewerDown), (400, ReviewerRejected)])
def test_an_endpoint_that_fails_every_call_is_given_up(endpoint, status, raised):
    endpoint.reply = lambda request: failure(status)
    with pytest.raises(raised, match=f"HTTP {status}"):
        ask_in_turn(build(at(endpoint.url)), 3)


def test_an_endpoint_that_fails_some_calls_is_kept(endpoint):
    endpoint.reply = in_turn(*[CLEAN, *[failure(500)] * 9] * 3, CLEAN)
    assert ask_in_turn(build(at(endpoint.url)), 13) == ["clean", "error", "error", "error"] * 3 + ["clean"]


def test_fallbacks_are_tried_in_order_each_with_its_own_key(endpoint, port, monkeypatch):
    monkeypatch.setenv("SPARE_KEY", "spare")
    endpoint.reply = lambda request: failure(503)
    with Endpoint(lambda request: failure(402)) as keyless, Endpoint(lambda request: BUG) as spare:
        tables = [f'[[reviewer.fallbacks]]\nbase_url = "{url}"' for url in (url_of(port), keyless.url, spare.url)]
        more = "\n".join(['headers = { X-Team = "blue" }', *tables, 'api_key_env = "SPARE_KEY"'])
        assert ask_in_turn(build(at(endpoint.url, WITH_KEY + more)), 6) == ["bug"] * 6
    assert len(keyless.requests) == 1 and not {"authorization", "x-team"} & keyless.requests[0].headers.keys()
    assert {request.headers["authorization"] for request in spare.requests} == {"Bearer spare"}
    assert spare.requests[0].body == endpoint.requests[0].body


def test_a_key_stays_behind_when_a_flag_names_another_url(endpoint):
    with Endpoint() as other:
        table = at(endpoint.url, WITH_KEY + 'headers = { X-Key = { env = "REVIEW_KEY" } }')
        ask(build(table, base_url=other.url))
        ask(build(table, base_url=f"{endpoint.url}/"))
    assert KEY not in str(other.requests) and len(other.requests) == 1
    assert endpoint.requests[0].headers["x-key"] == KEY


def test_a_redirect_is_not_followed(endpoint):
    with Endpoint() as other:
        endpoint.reply = lambda request: Response(b"", 307, {"Location": f"{other.url}/chat/completions"})
        with pytest.raises(ReviewerRejected, match="redirects to"):
            ask(build(at(endpoint.url, WITH_KEY)))
    assert other.requests == []


@pytest.mark.parametrize(
    "response",
    [
        failure(401, f"Bad key {KEY}"),
        failure(500, "x" * 390 + KEY),
        Response(json.dumps({"sent": KEY}).replace("/", "\\/").encode()),
        completion(json.dumps({"verdict": "bug", "location": {"file": KEY}}), KEY),
        completion(json.dumps({"verdict": "bug", "location": f"{KEY}/a.py:3"}), "m-1"),
    ],
)
def test_a_key_that_the_server_echoes_is_hidden(endpoint, response):
    endpoint.reply = lambda request: response
    try:
        shown = repr(ask(build(at(endpoint.url, WITH_KEY))))
    except ReviewerRejected as error:
        shown = str(error)
    assert "***" in shown and "made-up" not in shown


@pytest.mark.parametrize(("value", "said"), [("", "is not set"), ("two\nlines", "cannot go in a header")])
def test_an_unusable_key_is_named_but_not_shown(endpoint, monkeypatch, value, said):
    monkeypatch.setenv("REVIEW_KEY", value)
    reviewer = build(at(endpoint.url, WITH_KEY))
    with pytest.raises(ReviewerRejected, match=f"^REVIEW_KEY .*{said}") as caught:
        ask(reviewer)
    assert "lines" not in str(caught.value) and endpoint.requests == []


def test_azures_v1_takes_no_version(endpoint):
    ask(build(at(endpoint.url.replace("/v1", "/openai/v1/"), f'{WITH_KEY}api_version = "2024-10-21"')))
    assert (endpoint.requests[0].path, endpoint.requests[0].headers["api-key"]) == ("/openai/v1/chat/completions", KEY)


@pytest.mark.parametrize("reason", ["length", "MAX_TOKENS"])
def test_a_reply_that_the_server_cut_off_is_not_read(endpoint, reason):
    endpoint.reply = lambda request: message(reason, content=f"A first draft is {CLEAN} but")
    review = ask(build(at(endpoint.url)))
    assert (review.verdict, review.cut_off) == ("malformed", True)


def test_a_passing_failure_of_the_model_is_asked_again(endpoint):
    endpoint.reply = in_turn(message("error", content=CLEAN), BUG)
    assert ask(build(at(endpoint.url))).verdict == "bug"


@pytest.mark.parametrize(
    ("words", "counted", "verdict"),
    [(5000, 4096, "error"), (5000, 2050, "error"), (5000, 3000, "error"), (3900, 4096, "clean"), (5000, 731, "clean")],
)
def test_a_prompt_that_the_server_cut_down_in_silence_is_an_error(endpoint, words, counted, verdict):
    endpoint.reply = lambda request: Response(message(content=CLEAN).body | {"usage": {"prompt_tokens": counted}})
    review = ask(build(at(endpoint.url, 'prompt = "p.j2"'), {"p.j2": "word " * words + "{{ diff }}"}))
    assert (review.verdict, "OLLAMA_CONTEXT_LENGTH" in review.text) == (verdict, verdict == "error")


def test_time_in_a_servers_queue_is_not_timed(endpoint):
    turn = threading.Lock()

    def one_at_a_time(request):
        with turn:
            time.sleep(0.2)
            return BUG

    endpoint.reply = one_at_a_time
    old, new = (build(at(endpoint.url, "timeout = 1.5")) for _ in range(2))

    async def both():
        reviews = await asyncio.gather(*(each.ask(CHANGE) for each in (old, new) for _ in range(8)))
        await asyncio.gather(old.close(), new.close())
        return [review.verdict for review in reviews]

    assert asyncio.run(both()) == ["bug"] * 16


POSTGRES = Change(DIFF.replace("src/", "db/postgres/").replace("checkout", "open_postgres"), {})


@pytest.mark.parametrize("kind", ["endpoint", "command"])
@pytest.mark.parametrize(
    ("location", "finding"),
    [
        ("db/postgres/pool.py:2", Finding("db/postgres/pool.py", 2, 2)),
        ("/srv/postgres/db/postgres/pool.py:2", Finding("db/postgres/pool.py", 2, 2)),
        ("Pool.open_postgres()", Finding(function="open_postgres")),
        ("postgres.py:2 in postgres()", Finding("***.py", 2, 2, "***")),
    ],
)
def test_a_reply_is_read_before_a_key_is_hidden(endpoint, monkeypatch, kind, location, finding):
    monkeypatch.setenv("POSTGRES_PASSWORD", "postgres")
    reply = json.dumps({"verdict": "bug", "location": location})
    endpoint.reply = lambda request: reply
    by_command = 'command = ["cat", "reply.json"]'
    table = at(endpoint.url, 'api_key_env = "POSTGRES_PASSWORD"') if kind == "endpoint" else by_command
    review = ask(build(table, {"reply.json": reply}), POSTGRES)
    assert (review.findings, "postgres" in review.text) == ((finding,), False)


def test_no_finding_holds_a_piece_of_a_key(endpoint, monkeypatch):
    monkeypatch.setenv("REVIEW_KEY", "made-up-longSecretPart")
    endpoint.reply = lambda request: json.dumps({"verdict": "bug", "location": "at made-up-longSecretPart"})
    assert "Secret" not in repr(ask(build(at(endpoint.url, WITH_KEY))))
