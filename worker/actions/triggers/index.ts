import {
  createNotice,
  deleteNotice,
  listDeliveries,
  resendDelivery,
  rotateNotice,
  testNotice,
  updateNotice,
} from "./notices.ts";
import { followDownloadLink } from "./follow-link.ts";
import { postToWebhook } from "./post-to-webhook.ts";
import { getTriggers, publish, unpublish } from "./publishing.ts";
import { createSchedule, deleteSchedule, explainSchedule, updateSchedule } from "./schedules.ts";
import { createWebhook, deleteWebhook, rotateWebhook, updateWebhook } from "./webhooks.ts";

export const triggerActions = [
  getTriggers,
  publish,
  unpublish,
  createWebhook,
  updateWebhook,
  rotateWebhook,
  deleteWebhook,
  postToWebhook,
  followDownloadLink,
  explainSchedule,
  createSchedule,
  updateSchedule,
  deleteSchedule,
  createNotice,
  updateNotice,
  rotateNotice,
  deleteNotice,
  testNotice,
  listDeliveries,
  resendDelivery,
] as const;
