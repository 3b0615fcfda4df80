var dir_d44c64559bbebec7f509842c48db8b23 =
[
    [ "ripple", "dir_849952a923a44897dbaa02192661ba2d.html", "dir_849952a923a44897dbaa02192661ba2d" ]
];