import { getRunProfile } from "./profile-rows.ts";
import { listReviews, reviewRows } from "./reviews.ts";
import { saveRunRows } from "./save-rows.ts";

export const resultActions = [saveRunRows, getRunProfile, reviewRows, listReviews] as const;
