// What a model reads before it escalates, so this is where good habits are taught.

export const INSTRUCTIONS = `Holdpoint hands decisions to the people you work for. Call read_guidance at the start of a task. After a restart, call check_outcome without an id to learn what was decided meanwhile.`;

export const ESCALATE = `Hand a decision to the people responsible. It costs their time and can take hours, so it is the last resort. First call read_guidance, and use a sensible default if the choice is cheap to undo. Next, if the user you are talking to can decide, ask them. Escalate only what neither settles.

Send one of: questions (one to four, each with two to four options); action (a tool call that needs approval); or a title alone (you are blocked).

- Give a key that names the work, such as order-812/refund. Sending it again returns the same escalation and its decision.
- Attach the raw input in trigger.content, word for word: you may have misread it. Add your goal, a summary, what you tried, and your best guess with its assumption.
- Keep urgency high for emergencies, where waiting does harm. It wakes people up.

If the reply is pending, tell the user what you handed off and stop. Do not guess the outcome, go ahead, or poll in a loop.`;

export const CHECK_OUTCOME = `Check whether an escalation has been decided, or wait briefly for it. Without an id, returns the outcomes that you have not acknowledged yet. If it is still pending, say so and stop: the answer is kept until you come back.`;

export const ACKNOWLEDGE = `Say that you have acted on an outcome, so that check_outcome no longer lists it.`;

export const WITHDRAW = `Take back a pending escalation that is no longer needed, so that no one spends time on it. This is neither an answer nor an approval.`;

export const READ_GUIDANCE = `Read what the people you work for have already settled, and which tools you may use. Call this before you escalate, and follow it instead of asking.`;

export const REDEEM_APPROVAL = `Take an approval just before you run its call. It can be taken once. Run exactly the arguments that this returns, which may have been edited, then call report_result. If it is refused, do not run the call.`;

export const REPORT_RESULT = `Report what became of an approved call, which also acknowledges it. Report stale, without redeeming, if a precondition no longer holds.`;
