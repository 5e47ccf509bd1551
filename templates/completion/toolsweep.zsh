#compdef toolsweep
# Completion for toolsweep in zsh. The program itself says what may come next.
_toolsweep() {
  local line
  local -a lines candidates
  lines=(${(f)"$(command toolsweep completion zsh -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  compset -P '--[^=]#='
  for line in $lines; do
    case $line in
      :files) _files ;;
      :folders) _files -/ ;;
      *) candidates+=("${line/$'\t'/:}") ;;
    esac
  done
  _describe toolsweep candidates
}

# As a file on fpath this is the function's body. Sourced, it has to register the function.
if [[ $funcstack[1] == _toolsweep ]]; then
  _toolsweep "$@"
else
  compdef _toolsweep toolsweep
fi
