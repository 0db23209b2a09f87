"""Online games: rooms and their messages, the client, tickets and invitations."""
