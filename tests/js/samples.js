// A small game as the kernel would describe it: you hold Peru and Chile, and Ann holds the rest.

export const position = (changes = {}) => ({
  round: 3,
  phase: "attack",
  turn: 0,
  to_move: 0,
  winner: null,
  stalemate: false,
  owner: { Peru: 0, Chile: 0, Brazil: 1, Mexico: 1, Japan: 1 },
  armies: { Peru: 9, Chile: 3, Brazil: 4, Mexico: 2, Japan: 1 },
  reserve: 0,
  neutral_reserve: 0,
  battle: null,
  conquered: false,
  next_set: 4,
  rules: { fortify: "connected" },
  seats: [
    { name: "You", territories: 2, cards: 0, unplaced: 0 },
    { name: "Ann", territories: 3, cards: 0, unplaced: 0 },
  ],
  ...changes,
});

export const frame = (number, changes = {}) => ({
  number,
  position: position(),
  move: null,
  me: 0,
  by_human: false,
  log: { first: 0, lines: [] },
  hand: [],
  resigned: false,
  watched: false,
  ...changes,
});

export const move = (kind, changes = {}) => ({
  kind,
  phase: "attack",
  seat: 1,
  source: "Brazil",
  target: "Peru",
  armies: 2,
  ...changes,
});

export const roll = (changes = {}) => ({ attacker: 0, defender: 1, conquered: false, ...changes });

export const prompt = (asks, changes = {}) => ({ asks, sets: [], can_undo: false, ...changes });

export const reinforcing = (changes) =>
  prompt("reinforce", { place: { Peru: 5, Chile: 5 }, ...changes });

export const attacking = (changes) =>
  prompt("attack", {
    sources: {
      Chile: { dice: 2, most: 2, targets: { Brazil: 0.1 } },
      Peru: { dice: 3, most: 8, targets: { Brazil: 0.86, Mexico: 0.98 } },
    },
    ...changes,
  });

export const fortifying = () =>
  prompt("fortify", {
    sources: {
      Peru: { most: 8, targets: { Chile: null } },
      Chile: { most: 2, targets: { Peru: null } },
    },
  });

export const card = (territory) => ({ territory, symbol: territory ? "infantry" : "wild" });

export const room = (changes = {}) => ({
  started: true,
  me: 0,
  games: 1,
  starts_at: null,
  seconds_to_defend: null,
  seats: [
    { color: "blue", is_taken: true },
    { color: "red", is_taken: true },
  ],
  ...changes,
});
