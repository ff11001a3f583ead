import { approveRun, clearChat, getChat, sendChat, stopChat, undoTurn } from "./chat.ts";
import { listConnections, revokeConnection } from "./connections.ts";

export const agentActions = [
  getChat,
  sendChat,
  stopChat,
  clearChat,
  undoTurn,
  approveRun,
  listConnections,
  revokeConnection,
] as const;
