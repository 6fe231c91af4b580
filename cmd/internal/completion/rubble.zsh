#compdef rubble
# Completion of rubble for zsh. To load it, after compinit: source <(rubble completion zsh)
_rubble() {
  local -a answer described
  local line result=1
  answer=("${(@f)$(${~words[1]} completion zsh "--line=${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)}")
  for line in "${(@)answer[2,-1]}"; do described+=("${${line/$'\t'/:}%:}"); done
  compset -P 1 '--[^=]#='
  _describe rubble described && result=0
  [[ $answer[1] == files ]] && _files && result=0
  return result
}
if [[ $funcstack[1] == _rubble ]]; then _rubble "$@"; else compdef _rubble rubble; fi
