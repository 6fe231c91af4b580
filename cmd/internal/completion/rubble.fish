# Completion of rubble for fish. To load it: rubble completion fish | source
function __rubble_complete
    set -l before (commandline -opc)
    set -l last (commandline -ct)
    set -l answer ($before[1] completion fish "--line=$before $last" 2>/dev/null)
    set -l flag (string match -r -- '^--[^=]*=' "$last")
    for line in $answer[2..]
        printf '%s%s\n' "$flag" $line
    end
    if test "$answer[1]" = files
        for path in (__fish_complete_path (string replace -r -- '^--[^=]*=' '' "$last"))
            printf '%s%s\n' "$flag" $path
        end
    end
end
complete -c rubble -f -a '(__rubble_complete)'
