# Embeds the rule files of games/ in the program.
