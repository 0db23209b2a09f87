// A class's question, in the same words on the projector and on the phones.

/** @import { Question } from "../messages.js" */

/** @param {Question} question */
export const aimOf = ({ pairs }) =>
  pairs === 1 ? "win" : pairs === 2 ? "win both pairs" : "win every pair";

/** @param {Question} question */
export const questionInWords = (question) =>
  `${question.title}. How often will the attacker ${aimOf(question)}?`;
