# Bash completion for mirrun, mircheck, mirtest and mirreduce.  The programs supply the names.

_mirrun_words() {
	case $2 in
	run-pass | passes | print-before | print-after)
		mirrun -list-passes | awk '{ print $1 }'
		;;
	disable-rule | explain | rule)
		mirrun -list-rules | awk '/^ / { print $1 }'
		;;
	-*)
		"$1" -help | sed -n "s/^ *--\\?\\([a-zA-Z][a-zA-Z-]*\\).*/$2\\1/p"
		;;
	esac
}

_mirrun() {
	local word=${COMP_WORDS[COMP_CWORD]} at=$((COMP_CWORD - 1)) listed='' words

	# Bash makes a word of its own of the = in -run-pass=NAME.
	if [[ $word == = ]]; then
		word=''
	elif [[ ${COMP_WORDS[at]} == = ]]; then
		at=$((at - 1))
	fi
	if [[ $word =~ ^--? ]]; then
		words=$(_mirrun_words "$1" "${BASH_REMATCH[0]}")
	elif [[ ${COMP_WORDS[at]} =~ ^--?(.+) ]]; then
		words=$(_mirrun_words "$1" "${BASH_REMATCH[1]}")
		[[ $word != *,* ]] || listed=${word%,*},
	fi
	mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$words" -- "${word#"$listed"}")
}

complete -o default -F _mirrun mirrun mircheck mirtest mirreduce
