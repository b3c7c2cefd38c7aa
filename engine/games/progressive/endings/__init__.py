"""The endings against a bare king, which are solved exactly."""
