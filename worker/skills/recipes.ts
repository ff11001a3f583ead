import decontaminateSplit from "../../skills/cleaning/assets/decontaminate-split.json" with { type: "json" };
import pretrainingCleaning from "../../skills/cleaning/assets/pretraining-cleaning.json" with { type: "json" };
import textbookVqa from "../../skills/documents/assets/textbook-vqa.json" with { type: "json" };
import documentsToQa from "../../skills/question-answering/assets/documents-to-qa.json" with { type: "json" };
import mathsReasoning from "../../skills/reasoning-data/assets/maths-reasoning.json" with { type: "json" };
import gradeModel from "../../skills/scoring/assets/grade-model.json" with { type: "json" };
import reviewGovernance from "../../skills/scoring/assets/review-governance.json" with { type: "json" };
import generalSft from "../../skills/sft-data/assets/general-sft.json" with { type: "json" };
import multiTurnDialogue from "../../skills/sft-data/assets/multi-turn-dialogue.json" with { type: "json" };
import preferencePairs from "../../skills/sft-data/assets/preference-pairs.json" with { type: "json" };
import { recipeShape, type Recipe } from "./recipe.ts";

export const recipes: Recipe[] = [
  textbookVqa,
  mathsReasoning,
  generalSft,
  documentsToQa,
  pretrainingCleaning,
  reviewGovernance,
  preferencePairs,
  multiTurnDialogue,
  decontaminateSplit,
  gradeModel,
].map((recipe) => recipeShape.parse(recipe));
