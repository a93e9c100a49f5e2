// Written from the OpenAPI document by `npm run sdk:types`.

/** A string stands for its label. Replies always hold the object. */
export type Option =
  | {
      label: string;
      description?: string;
      /** Markdown, shown beside the option. */
      preview?: string;
      /** Any JSON value. It comes back in the answer's values. */
      value?: unknown;
    }
  | string;

export interface Action {
  tool: string;
  /** Exactly as the tool will get them; {} by default. */
  arguments?: unknown;
  /** Where and as whom the call runs, such as cwd. It is part of the ask. */
  context?: {
    [k: string]: string;
  };
  /** A JSON Schema that edits must satisfy. */
  schema?: unknown;
  /** False if the caller cannot run edited arguments. */
  editable?: boolean;
}

export interface Alert {
  type: string;
  subject: string;
  details?: unknown;
}

export interface Answer {
  question: string;
  selected: string[];
  /** Where options have values: that of each selected option, or else its label. */
  values?: unknown[];
  text: string | null;
}

export interface Attempt {
  tool: string;
  arguments?: unknown;
  result?: unknown;
  error?: unknown;
  /** How many times in a row it was tried. */
  count?: number;
}

export interface Call {
  tool: string;
  arguments: unknown;
}

export interface Decision {
  verdict: "answer" | "approve" | "edit" | "reject" | "resume" | "stop" | "return";
  answers: Answer[] | null;
  /** After an edit, the arguments that replace the old. Otherwise null. */
  arguments: unknown;
  note: string | null;
  assumptionWrong: boolean;
  limit?: number;
  /** Null where the override rate does not count it. */
  overridden: boolean | null;
  by: {
    type: "user" | "rule" | "agent";
    name: string;
  };
  at: string;
  /** It was one of several, answered at once. */
  bulk?: true;
}

export interface DerivedKey {
  /** Such as the run's id and the tool. */
  prefix: string;
  /** 2 for the second request just like it. */
  number: number;
}

export interface Escalation {
  id: string;
  /** Its page in the console. */
  url: string;
  agent: string;
  kind: "question" | "approval" | "blocker" | "alert" | "record";
  status: "pending" | "decided" | "withdrawn" | "expired" | "recorded";
  /** Rises when a colleague adds a note or changes the call. */
  version: number;
  title: string;
  urgency: "high" | "normal" | "low";
  gap: ("authority" | "information" | "domain" | "capability") | null;
  test: boolean;
  /** A stable name for this work, such as order-812/refund. */
  key?: string;
  /**
   * One to four.
   *
   * @maxItems 10
   */
  questions?: Question[];
  action?: Action;
  alert?: Alert;
  /** The task, as the agent was given it. */
  goal?: string;
  /** The agent's own account, in Markdown. */
  summary?: string;
  trigger?: Trigger;
  /** @maxItems 500 */
  attempts?: Attempt[];
  suggestion?: Suggestion;
  /**
   * Sentences that must still be true when the run resumes.
   *
   * @maxItems 100
   */
  preconditions?: string[];
  run?: Run;
  labels?: {
    [k: string]: string;
  };
  /** @maxItems 100 */
  links?: Link[];
  /**
   * JSON Pointers into this request, whose values are hidden from people.
   *
   * @maxItems 1000
   */
  sensitive?: string[];
  /** For how many seconds after the decision an approval can be redeemed. */
  validFor?: number;
  /** What the request held that Holdpoint has no field for, by JSON Pointer. */
  unknownFields?: {
    [k: string]: unknown;
  };
  createdAt: string;
  expiresAt: string | null;
  closedAt: string | null;
  occurrences: number;
  /** The check behind an alert that the agent did not raise itself. */
  origin: ("suspension" | "confidence" | "promptise") | null;
  supersedes: string | null;
  supersededBy: string | null;
  flags: ("long_pending" | "repeated" | "should_have_acted" | "rubber_stamping")[];
  /** Shared by repeats of one decision. Null until grouped. */
  group: string | null;
  assignee: {
    type: "user" | "team" | "agent";
    name: string;
  } | null;
  /** Set while its assignee has only claimed it. */
  claimedUntil: string | null;
  snoozedUntil: string | null;
  /** Set where two people must approve. The first approval decides nothing. */
  twoPerson: {
    first: {
      by: string;
      at: string;
      /** Their edit, which the second must send too. Otherwise null. */
      arguments: unknown;
      note: string | null;
    } | null;
  } | null;
  /** The routing rule's name. Agents are not told. */
  routedBy: string | null;
  runbook: string | null;
  restricted: boolean;
  warnings: string[];
  decision: Decision | null;
  feedback: ("could_have_acted" | "poor_context" | "misread_input")[];
  withdrawalReason: string | null;
  deliveredAt: string | null;
  acknowledgedAt: string | null;
  /** Set on an approval from a backup. It cannot be redeemed until a person confirms it. */
  restoredAt: string | null;
  redeemBy: string | null;
  redeemedAt: string | null;
  result: {
    status: "succeeded" | "failed" | "stale";
    detail: unknown;
    at: string;
  } | null;
  /** What retention or an admin has removed, if anything. */
  erased?: "evidence" | "everything";
  /** Where the matter stands and what to do, ready for the model. */
  message: string;
}

export interface Question {
  question: string;
  /** A word or two on the topic. */
  header?: string;
  multiSelect?: boolean;
  /**
   * Two to four, each a label or an object. Without any, the answer is free text.
   *
   * @maxItems 25
   */
  options?: Option[];
}

export interface Trigger {
  source?: string;
  /** Any JSON value, as it arrived. */
  content: unknown;
}

export interface Suggestion {
  /**
   * One for each question, in order; {} for a question without a guess.
   *
   * @maxItems 10
   */
  answers?: {
    /** Checked against the question in that place. */
    question?: string;
    /** @maxItems 25 */
    selected?: string[];
    /** Own words, in place of an option or beside it. */
    text?: string;
  }[];
  verdict?: "answer" | "approve" | "edit" | "reject" | "resume" | "stop" | "return";
  /** What supports the guess. */
  evidence?: unknown;
  /** What must be true for the guess to be right. */
  assumption?: string;
  confidence?: number;
}

export interface Run {
  id: string;
  step?: string;
  /** Returned to the agent intact, and shown to no one. */
  state?: unknown;
}

export interface Link {
  title?: string;
  /** http or https. */
  url: string;
}

export interface EscalationPage {
  items: Escalation[];
  next: string | null;
}

export interface GateReply {
  result: "allow" | "deny" | "escalated";
  /** What to do next, ready for the model. */
  message: string;
  /** The approval to redeem, the alert to wait on, or why it is denied. */
  escalation: Escalation | null;
  warnings: string[];
}

export interface GateRequest {
  /** Inferred from action, alert, questions or title. */
  kind?: "question" | "approval" | "blocker" | "alert" | "record";
  /** Derived when absent. */
  title?: string;
  /** Normal by default. Keep high for emergencies. */
  urgency?: "high" | "normal" | "low";
  /** Why the run stopped. */
  gap?: "authority" | "information" | "domain" | "capability";
  /** Names this one call, so that a retry counts once. It or derivedKey is required. */
  key?: string;
  /**
   * One to four.
   *
   * @maxItems 10
   */
  questions?: Question[];
  action: Action;
  alert?: Alert;
  /** The task, as the agent was given it. */
  goal?: string;
  /** The agent's own account, in Markdown. */
  summary?: string;
  trigger?: Trigger;
  /** @maxItems 500 */
  attempts?: Attempt[];
  suggestion?: Suggestion;
  /**
   * Sentences that must still be true when the run resumes.
   *
   * @maxItems 100
   */
  preconditions?: string[];
  run?: Run;
  labels?: {
    [k: string]: string;
  };
  /** @maxItems 100 */
  links?: Link[];
  /**
   * JSON Pointers into this request, whose values are hidden from people.
   *
   * @maxItems 1000
   */
  sensitive?: string[];
  /** For how many seconds after the decision an approval can be redeemed. */
  validFor?: number;
  derivedKey?: DerivedKey1;
  /** Short for one entry in questions. */
  question?: string;
  /**
   * The options of question.
   *
   * @maxItems 25
   */
  options?: Option[];
  /** Whether question takes several options. */
  multiSelect?: boolean;
  /** When to stop waiting. By default, never. */
  expiresAt?: string;
  /** The id of the escalation this one replaces. */
  supersedes?: string;
  /** In whatever unit the cost limits use. None by default. */
  cost?: number;
  /** Counts it so, even if its tool is not marked so. */
  irreversible?: boolean;
  /** Random for each attempt. Only the same holder is allowed an irreversible call again, as after a lost reply. */
  holder?: string;
  /** The call will not run on this reply, so an irreversible one is not used up. */
  checkOnly?: boolean;
}
/** In place of key: the server makes one from this, the ask and the evidence. */
export interface DerivedKey1 {
  /** Such as the run's id and the tool. */
  prefix: string;
  /** 2 for the second request just like it. */
  number: number;
}

export interface Guidance {
  items: {
    type: "standing_answer" | "instruction" | "capability";
    text: string;
  }[];
  /** All of them, ready for the agent's prompt. Empty if there are none. */
  text: string;
}

export interface Problem {
  type: string;
  title: string;
  status: number;
  code:
    | "malformed_json"
    | "unauthenticated"
    | "forbidden"
    | "not_found"
    | "key_conflict"
    | "already_closed"
    | "still_pending"
    | "already_superseded"
    | "already_redeemed"
    | "already_approved"
    | "already_claimed"
    | "not_approved"
    | "not_redeemed"
    | "agent_suspended"
    | "approval_void"
    | "approval_held"
    | "stale"
    | "result_conflict"
    | "conflict"
    | "too_large"
    | "invalid_input"
    | "rate_limited"
    | "internal"
    | "unavailable";
  detail: string;
  errors?: {
    path: string;
    message: string;
  }[];
  escalation?: Escalation1;
}
/** With a 409: the escalation in the way. */
export interface Escalation1 {
  id: string;
  /** Its page in the console. */
  url: string;
  agent: string;
  kind: "question" | "approval" | "blocker" | "alert" | "record";
  status: "pending" | "decided" | "withdrawn" | "expired" | "recorded";
  /** Rises when a colleague adds a note or changes the call. */
  version: number;
  title: string;
  urgency: "high" | "normal" | "low";
  gap: ("authority" | "information" | "domain" | "capability") | null;
  test: boolean;
  /** A stable name for this work, such as order-812/refund. */
  key?: string;
  /**
   * One to four.
   *
   * @maxItems 10
   */
  questions?: Question[];
  action?: Action;
  alert?: Alert;
  /** The task, as the agent was given it. */
  goal?: string;
  /** The agent's own account, in Markdown. */
  summary?: string;
  trigger?: Trigger;
  /** @maxItems 500 */
  attempts?: Attempt[];
  suggestion?: Suggestion;
  /**
   * Sentences that must still be true when the run resumes.
   *
   * @maxItems 100
   */
  preconditions?: string[];
  run?: Run;
  labels?: {
    [k: string]: string;
  };
  /** @maxItems 100 */
  links?: Link[];
  /**
   * JSON Pointers into this request, whose values are hidden from people.
   *
   * @maxItems 1000
   */
  sensitive?: string[];
  /** For how many seconds after the decision an approval can be redeemed. */
  validFor?: number;
  /** What the request held that Holdpoint has no field for, by JSON Pointer. */
  unknownFields?: {
    [k: string]: unknown;
  };
  createdAt: string;
  expiresAt: string | null;
  closedAt: string | null;
  occurrences: number;
  /** The check behind an alert that the agent did not raise itself. */
  origin: ("suspension" | "confidence" | "promptise") | null;
  supersedes: string | null;
  supersededBy: string | null;
  flags: ("long_pending" | "repeated" | "should_have_acted" | "rubber_stamping")[];
  /** Shared by repeats of one decision. Null until grouped. */
  group: string | null;
  assignee: {
    type: "user" | "team" | "agent";
    name: string;
  } | null;
  /** Set while its assignee has only claimed it. */
  claimedUntil: string | null;
  snoozedUntil: string | null;
  /** Set where two people must approve. The first approval decides nothing. */
  twoPerson: {
    first: {
      by: string;
      at: string;
      /** Their edit, which the second must send too. Otherwise null. */
      arguments: unknown;
      note: string | null;
    } | null;
  } | null;
  /** The routing rule's name. Agents are not told. */
  routedBy: string | null;
  runbook: string | null;
  restricted: boolean;
  warnings: string[];
  decision: Decision | null;
  feedback: ("could_have_acted" | "poor_context" | "misread_input")[];
  withdrawalReason: string | null;
  deliveredAt: string | null;
  acknowledgedAt: string | null;
  /** Set on an approval from a backup. It cannot be redeemed until a person confirms it. */
  restoredAt: string | null;
  redeemBy: string | null;
  redeemedAt: string | null;
  result: {
    status: "succeeded" | "failed" | "stale";
    detail: unknown;
    at: string;
  } | null;
  /** What retention or an admin has removed, if anything. */
  erased?: "evidence" | "everything";
  /** Where the matter stands and what to do, ready for the model. */
  message: string;
}

export interface RaiseRequest {
  /** Inferred from action, alert, questions or title. */
  kind?: "question" | "approval" | "blocker" | "alert" | "record";
  /** Derived when absent. */
  title?: string;
  /** Normal by default. Keep high for emergencies. */
  urgency?: "high" | "normal" | "low";
  /** Why the run stopped. */
  gap?: "authority" | "information" | "domain" | "capability";
  /** A stable name for this work, such as order-812/refund. */
  key?: string;
  /**
   * One to four.
   *
   * @maxItems 10
   */
  questions?: Question[];
  action?: Action;
  alert?: Alert;
  /** The task, as the agent was given it. */
  goal?: string;
  /** The agent's own account, in Markdown. */
  summary?: string;
  trigger?: Trigger;
  /** @maxItems 500 */
  attempts?: Attempt[];
  suggestion?: Suggestion;
  /**
   * Sentences that must still be true when the run resumes.
   *
   * @maxItems 100
   */
  preconditions?: string[];
  run?: Run;
  labels?: {
    [k: string]: string;
  };
  /** @maxItems 100 */
  links?: Link[];
  /**
   * JSON Pointers into this request, whose values are hidden from people.
   *
   * @maxItems 1000
   */
  sensitive?: string[];
  /** For how many seconds after the decision an approval can be redeemed. */
  validFor?: number;
  derivedKey?: DerivedKey2;
  /** Short for one entry in questions. */
  question?: string;
  /**
   * The options of question.
   *
   * @maxItems 25
   */
  options?: Option[];
  /** Whether question takes several options. */
  multiSelect?: boolean;
  /** When to stop waiting. By default, never. */
  expiresAt?: string;
  /** The id of the escalation this one replaces. */
  supersedes?: string;
}
/** In place of key: the server makes one from this, the ask and the evidence. */
export interface DerivedKey2 {
  /** Such as the run's id and the tool. */
  prefix: string;
  /** 2 for the second request just like it. */
  number: number;
}

export interface ResultRequest {
  /** Stale: a precondition no longer holds, so it did not run. */
  status: "succeeded" | "failed" | "stale";
  detail?: unknown;
  /** Needed only to say stale after redeeming. */
  holder?: string;
}

export interface RunRequest {
  /** The same as run.id in its gate calls. */
  id: string;
  event: "start" | "end";
  /** With end: the run's last words. Only their absence is kept. */
  reply?: unknown;
  /** With end: anything but false, 0 or blank means that it failed. */
  error?: unknown;
  /** With end: the judge's. */
  confidence?: number;
  /** The judge's reasons, shown if confidence is low. */
  reasoning?: string;
}
