"""Playing the games of a tournament, in this process or in workers."""
