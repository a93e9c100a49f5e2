"""Written from the OpenAPI document by `npm run sdk:types`."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Action(TypedDict):
    tool: str
    arguments: NotRequired[Any]
    context: NotRequired[dict[str, str]]
    schema: NotRequired[Any]
    editable: NotRequired[bool]


class Alert(TypedDict):
    type: str
    subject: str
    details: NotRequired[Any]


class Answer(TypedDict):
    question: str
    selected: list[str]
    values: NotRequired[list[Any]]
    text: str | None


class Attempt(TypedDict):
    tool: str
    arguments: NotRequired[Any]
    result: NotRequired[Any]
    error: NotRequired[Any]
    count: NotRequired[int]


class Call(TypedDict):
    tool: str
    arguments: Any


class By(TypedDict):
    type: Literal["user", "rule", "agent"]
    name: str


class Decision(TypedDict):
    verdict: Literal["answer", "approve", "edit", "reject", "resume", "stop", "return"]
    answers: list[Answer] | None
    arguments: Any
    note: str | None
    assumptionWrong: bool
    limit: NotRequired[float]
    overridden: bool | None
    by: By
    at: str
    bulk: NotRequired[Literal[True]]


class DerivedKey(TypedDict):
    prefix: str
    number: int


Precondition: TypeAlias = str


SensitiveItem: TypeAlias = str


class Assignee(TypedDict):
    type: Literal["user", "team", "agent"]
    name: str


class First(TypedDict):
    by: str
    at: str
    arguments: Any
    note: str | None


class TwoPerson(TypedDict):
    first: First | None


class Result(TypedDict):
    status: Literal["succeeded", "failed", "stale"]
    detail: Any
    at: str


class Item(TypedDict):
    type: Literal["standing_answer", "instruction", "capability"]
    text: str


class Guidance(TypedDict):
    items: list[Item]
    text: str


class Link(TypedDict):
    title: NotRequired[str]
    url: str


class Option1(TypedDict):
    label: str
    description: NotRequired[str]
    preview: NotRequired[str]
    value: NotRequired[Any]


Option: TypeAlias = Option1 | str


class Error(TypedDict):
    path: str
    message: str


class Question(TypedDict):
    question: str
    header: NotRequired[str]
    multiSelect: NotRequired[bool]
    options: NotRequired[list[Option]]


class ResultRequest(TypedDict):
    status: Literal["succeeded", "failed", "stale"]
    detail: NotRequired[Any]
    holder: NotRequired[str]


class Run(TypedDict):
    id: str
    step: NotRequired[str]
    state: NotRequired[Any]


class RunRequest(TypedDict):
    id: str
    event: Literal["start", "end"]
    reply: NotRequired[Any]
    error: NotRequired[Any]
    confidence: NotRequired[float]
    reasoning: NotRequired[str]


class Answer1(TypedDict):
    question: NotRequired[str]
    selected: NotRequired[list[str]]
    text: NotRequired[str]


class Suggestion(TypedDict):
    answers: NotRequired[list[Answer1]]
    verdict: NotRequired[Literal["answer", "approve", "edit", "reject", "resume", "stop", "return"]]
    evidence: NotRequired[Any]
    assumption: NotRequired[str]
    confidence: NotRequired[float]


class Trigger(TypedDict):
    source: NotRequired[str]
    content: Any


class Escalation(TypedDict):
    id: str
    url: str
    agent: str
    kind: Literal["question", "approval", "blocker", "alert", "record"]
    status: Literal["pending", "decided", "withdrawn", "expired", "recorded"]
    version: int
    title: str
    urgency: Literal["high", "normal", "low"]
    gap: Literal["authority", "information", "domain", "capability"] | None
    test: bool
    key: NotRequired[str]
    questions: NotRequired[list[Question]]
    action: NotRequired[Action]
    alert: NotRequired[Alert]
    goal: NotRequired[str]
    summary: NotRequired[str]
    trigger: NotRequired[Trigger]
    attempts: NotRequired[list[Attempt]]
    suggestion: NotRequired[Suggestion]
    preconditions: NotRequired[list[Precondition]]
    run: NotRequired[Run]
    labels: NotRequired[dict[str, str]]
    links: NotRequired[list[Link]]
    sensitive: NotRequired[list[SensitiveItem]]
    validFor: NotRequired[float]
    unknownFields: NotRequired[dict[str, Any]]
    createdAt: str
    expiresAt: str | None
    closedAt: str | None
    occurrences: int
    origin: Literal["suspension", "confidence", "promptise"] | None
    supersedes: str | None
    supersededBy: str | None
    flags: list[Literal["long_pending", "repeated", "should_have_acted", "rubber_stamping"]]
    group: str | None
    assignee: Assignee | None
    claimedUntil: str | None
    snoozedUntil: str | None
    twoPerson: TwoPerson | None
    routedBy: str | None
    runbook: str | None
    restricted: bool
    warnings: list[str]
    decision: Decision | None
    feedback: list[Literal["could_have_acted", "poor_context", "misread_input"]]
    withdrawalReason: str | None
    deliveredAt: str | None
    acknowledgedAt: str | None
    restoredAt: str | None
    redeemBy: str | None
    redeemedAt: str | None
    result: Result | None
    erased: NotRequired[Literal["evidence", "everything"]]
    message: str


class EscalationPage(TypedDict):
    items: list[Escalation]
    next: str | None


class GateReply(TypedDict):
    result: Literal["allow", "deny", "escalated"]
    message: str
    escalation: Escalation | None
    warnings: list[str]


class GateRequest(TypedDict):
    kind: NotRequired[Literal["question", "approval", "blocker", "alert", "record"]]
    title: NotRequired[str]
    urgency: NotRequired[Literal["high", "normal", "low"]]
    gap: NotRequired[Literal["authority", "information", "domain", "capability"]]
    key: NotRequired[str]
    questions: NotRequired[list[Question]]
    action: Action
    alert: NotRequired[Alert]
    goal: NotRequired[str]
    summary: NotRequired[str]
    trigger: NotRequired[Trigger]
    attempts: NotRequired[list[Attempt]]
    suggestion: NotRequired[Suggestion]
    preconditions: NotRequired[list[Precondition]]
    run: NotRequired[Run]
    labels: NotRequired[dict[str, str]]
    links: NotRequired[list[Link]]
    sensitive: NotRequired[list[SensitiveItem]]
    validFor: NotRequired[float]
    derivedKey: NotRequired[DerivedKey]
    question: NotRequired[str]
    options: NotRequired[list[Option]]
    multiSelect: NotRequired[bool]
    expiresAt: NotRequired[str]
    supersedes: NotRequired[str]
    cost: NotRequired[float]
    irreversible: NotRequired[bool]
    holder: NotRequired[str]
    checkOnly: NotRequired[bool]


class Problem(TypedDict):
    type: str
    title: str
    status: int
    code: Literal[
        "malformed_json",
        "unauthenticated",
        "forbidden",
        "not_found",
        "key_conflict",
        "already_closed",
        "still_pending",
        "already_superseded",
        "already_redeemed",
        "already_approved",
        "already_claimed",
        "not_approved",
        "not_redeemed",
        "agent_suspended",
        "approval_void",
        "approval_held",
        "stale",
        "result_conflict",
        "conflict",
        "too_large",
        "invalid_input",
        "rate_limited",
        "internal",
        "unavailable",
    ]
    detail: str
    errors: NotRequired[list[Error]]
    escalation: NotRequired[Escalation]


class RaiseRequest(TypedDict):
    kind: NotRequired[Literal["question", "approval", "blocker", "alert", "record"]]
    title: NotRequired[str]
    urgency: NotRequired[Literal["high", "normal", "low"]]
    gap: NotRequired[Literal["authority", "information", "domain", "capability"]]
    key: NotRequired[str]
    questions: NotRequired[list[Question]]
    action: NotRequired[Action]
    alert: NotRequired[Alert]
    goal: NotRequired[str]
    summary: NotRequired[str]
    trigger: NotRequired[Trigger]
    attempts: NotRequired[list[Attempt]]
    suggestion: NotRequired[Suggestion]
    preconditions: NotRequired[list[Precondition]]
    run: NotRequired[Run]
    labels: NotRequired[dict[str, str]]
    links: NotRequired[list[Link]]
    sensitive: NotRequired[list[SensitiveItem]]
    validFor: NotRequired[float]
    derivedKey: NotRequired[DerivedKey]
    question: NotRequired[str]
    options: NotRequired[list[Option]]
    multiSelect: NotRequired[bool]
    expiresAt: NotRequired[str]
    supersedes: NotRequired[str]
