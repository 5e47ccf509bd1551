# Completion for toolsweep in fish. The program itself says what may come next.
function __toolsweep_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l option (string match -r -- '^--[^=]*=' "$word")
    for line in (command toolsweep completion fish -- $words[2..] "$word" 2>/dev/null)
        switch $line
            case :files
                __fish_complete_path "$word"
            case :folders
                __fish_complete_directories "$word"
            case '*'
                printf '%s%s\n' "$option" $line
        end
    end
end
complete -c toolsweep -f -a '(__toolsweep_complete)'
