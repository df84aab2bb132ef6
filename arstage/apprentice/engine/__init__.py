"""If-then rules with certainties. It knows nothing of the theatre."""
