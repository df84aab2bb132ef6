"""The guided set-up of a real model."""
