// A class's question, in the same words on the projector and on the phones.

/** @import { Question } from "../messages.js" */

/** @param {Question} question */
const aimOf = ({ dice }) => ["win", "win both pairs"][Math.min(...dice) - 1] ?? "win every pair";

/** @param {Question} question */
export const questionInWords = (question) =>
  `${question.title}. How often will the attacker ${aimOf(question)}?`;
