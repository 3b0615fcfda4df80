var namespaces_dup =
[
    [ "ripple", "namespaceripple.html", "namespaceripple" ]
];