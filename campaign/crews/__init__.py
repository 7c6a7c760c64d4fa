"""A campaign, its members and invitations, its write lock, and what it tells people."""
