"""The loop over a git repository: the draft is a commit, and the critic is tests plus a reviewer."""
