"""Problems that are not bundled, made of sample inputs and an accepted program."""
