"""What every layer needs: errors, files, text, ids and compiled kernels."""
