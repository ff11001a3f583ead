/** Ends the command with a message for its user, and no stack. */
export class Failure extends Error {}
