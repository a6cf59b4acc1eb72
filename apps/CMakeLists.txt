# The skirl command.
