"""The dice of the board game. The compiled rules are built from these too."""

FACES = 6
MOST_ATTACK_DICE = 3
MOST_DEFENSE_DICE = 2
