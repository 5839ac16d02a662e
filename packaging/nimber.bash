# Bash completion for nimber. Names come from the program itself, so they cannot drift from it.
_nimber() {
  local program=${COMP_WORDS[0]} typed=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$program" --help | sed -n 's/^  \([a-z]*\) [][A-Z].*/\1/p')
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --format ]]; then
    choices='text csv json bfile'
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --method ]]; then
    choices='auto dp mirror xor'
  elif [[ $typed == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
  elif ((COMP_CWORD == 2)) || [[ ${COMP_WORDS[COMP_CWORD - 1]} == --plus ]]; then
    choices=$("$program" games | sed -n 's/^\([a-z][a-z-]*:\{0,1\}\).*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$typed")
}
complete -o default -F _nimber nimber
