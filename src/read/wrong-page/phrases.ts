import type { WrongPage } from './verdicts.js';

/** Phrases are matched against text in this form: lower case, no accents, plain apostrophes. */
export function fold(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .normalize('NFC')
    .replace(/[‘’ʼ`´]/g, "'")
    .replaceAll('ł', 'l');
}

/** One pattern a line, or several with ` | ` between. */
function anyOf(list: string): RegExp {
  const patterns = list.trim().split(/\s*\n\s*| \| /);
  return new RegExp(`(?<![a-z])(?:${patterns.join('|')})`);
}

/**
 * What such a page says to its visitor, in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and
 * the Scandinavian languages, with the commonest wordings in a few more. The first kind that fits is taken.
 */
export const statements: [WrongPage, RegExp][] = [
  ['challenge', anyOf(String.raw`
    (?:verify|verifying|confirm|prove|show us|make sure|making sure|check|checking)(?: that| if)? you(?: are|'re) (?:a |not a )?(?:real )?(?:human|person|robot|bot)
    are you (?:a )?(?:human|robot|bot)\b | think (?:that )?you (?:are|were|might be) a (?:ro)?bot | (?:checking|verifying) (?:your browser|your connection|the device|if the site connection)
    needs to review the security of your connection | performing security verification | press (?:&|and) hold | (?:complete|solve) (?:the|this) (?:security check|captcha|challenge|puzzle)
    enable javascript and cookies to continue | (?:unusual|suspicious|automated) (?:traffic|activity|requests|queries) (?:from|coming) | enter the characters you see | pardon our interruption
    dass (?:sie|du) (?:ein mensch|kein (?:ro)?bot) | ob sie ein mensch | sind sie ein (?:mensch|roboter) | (?:ihr browser wird|uberprufung ihres browsers|wir uberprufen ihren browser) | sicherheit ihrer verbindung uberprufen | ungewohnlichen datenverkehr
    que vous (?:etes (?:bien )?(?:un |une )?(?:etre )?(?:humain|personne)|n'etes pas un robot) | etes-vous un (?:humain|robot) | verification de votre navigateur | verifier la securite de votre connexion | non pas a un robot | trafic (?:exceptionnel|inhabituel)
    que (?:usted )?(?:eres|es) (?:un |una )?(?:ser )?(?:humano|persona) | que no (?:eres|es) un robot | (?:comprobando|verificando) (?:tu|su|o seu|seu) navegador | revisar la seguridad de (?:tu|su) conexion
    (?:che sei|di essere) (?:un )?(?:essere )?umano | (?:che non sei|di non essere) un robot | (?:controllo|verifica) del (?:tuo )?browser | (?:que|se) (?:voce )?e (?:um )?humano | nao e um robo
    dat (?:u|je) (?:een mens|geen robot) | of (?:u|je) een mens | browser wordt gecontroleerd | jestes czlowiekiem | nie jestes robotem | sprawdzanie (?:twojej )?przegladarki
    att du (?:ar (?:en )?manniska|inte ar en robot) | at du (?:er (?:et )?menneske|ikke er en robot) | вы не робот | что вы человек | 人机验证 | 您是真人 | 人間であること`)],
  ['blocked', anyOf(String.raw`
    you(?: have|'ve) been blocked | (?:your|the|this) (?:request|access|ip(?: address)?)(?: to .{1,80}?)? (?:has been|was|is) (?:temporarily )?(?:blocked|banned|denied|restricted|rejected)
    request (?:blocked|unsuccessful|rejected) | access to this page has been denied | the requested url was rejected | has banned (?:your|the) | blocked by (?:our|the|a) (?:security|firewall|web application) | you are being rate limited
    sie wurden (?:blockiert|gesperrt) | (?:ihre anfrage|ihr zugriff|ihre ip-adresse) wurde (?:vorubergehend )?(?:blockiert|gesperrt|abgelehnt) | vous avez ete bloque | votre (?:requete|demande|acces|adresse ip) a ete (?:bloque|rejete)
    (?:solicitud|acceso) ha sido bloquead | has sido bloqueado | richiesta e stata bloccata | sei stato bloccato | (?:pedido|solicitacao|acesso) foi bloquead | (?:verzoek|toegang) is geblokkeerd | zostal[oa]? zablokowan`)],
  ['parked', anyOf(String.raw`
    (?:this|the) domain(?: name)?(?: \S+)? (?:is|may be|might be) (?:for sale|parked|available for) | \S+\.[a-z]{2,} (?:is|may be) for sale | buy this domain | (?:web ?page|domain) is parked | domain(?: name| registration)? has expired
    domain (?:has (?:just |recently )?been|was (?:just|recently)) registered | (?:account|website|site) has been suspended | welcome to nginx | apache2? \w+ default page | future home of something
    domain(?: \S+)? (?:steht zum verkauf|kaufen|ist geparkt|wurde (?:soeben |gerade |bereits )?registriert|kann erworben) | hier entsteht (?:in kurze )?eine neue | domaine(?: \S+)? est (?:a vendre|en vente|parque) | domaine a (?:expire|ete (?:enregistre|reserve))
    dominio(?: \S+)? (?:esta (?:en venta|a la venta|a venda|aparcado)|e in vendita|puede estar en venta) | domein(?:naam)?(?: \S+)? (?:is (?:te koop|gereserveerd|geregistreerd)|staat te koop) | domena(?: \S+)? (?:jest )?na sprzedaz | doman(?:en)? ar till salu`)],
  ['missing', anyOf(String.raw`
    (?:page|file|url|document|article|resource|404)\W{1,3}not found | (?:error|fehler|erreur|errore|erro|fout|blad|http)\W{1,3}4(?:04|10)\b | 404\W{1,3}(?:error|page|fehler|seite)
    (?:page|url|resource)\b.{0,60}? (?:(?:does not|doesn't|no longer) (?:seem to )?exist|(?:could not|couldn't|cannot|can't|can not) be found|(?:was|is) not found|(?:might|may) have been (?:re)?moved|is no longer available)
    (?:can't|cannot|couldn't|could not|unable to) (?:seem to )?(?:find|locate) (?:the|that|this) page | (?:couldn't|can't) find what you(?:'re| are| were) looking for
    seite\b.{0,60}? (?:nicht gefunden|existiert (?:leider )?nicht|gibt es (?:leider )?nicht|nicht (?:mehr )?finden|nicht mehr verfugbar) | page\b.{0,60}? (?:introuvable|non trouvee|n'existe (?:pas|plus)|n'a pas (?:ete|pu etre) trouvee) | (?:pas trouve|ne trouvons pas|impossible de trouver) (?:la|cette) page
    pagina\b.{0,60}? (?:no encontrada|no existe|no se (?:ha encontrado|encuentra|encontro)|non trovata|non esiste|non e stata trovata|nao (?:foi )?encontrada|nao existe|niet gevonden|bestaat niet|niet (?:meer )?vinden) | (?:no (?:hemos |se ha )?(?:encontrado|encontramos|podemos encontrar|podido encontrar)|non (?:abbiamo trovato|riusciamo a trovare)) (?:la|esta) pagina
    nie znaleziono strony | strona\b.{0,60}? nie (?:istnieje|zostala znaleziona) | sidan\b.{0,40}? (?:hittades inte|kunde inte hittas|finns inte) | siden\b.{0,40}? (?:ikke fundet|ikke funnet|findes ikke|finnes ikke) | fant ikke siden | sivua ei loy | stranka nenalezena | страница не найдена | 页面不存在 | 找不到(?:页面|网页) | ページが見つかりません`)],
  ['denied', anyOf(String.raw`
    access (?:is )?(?:denied|forbidden) | 403\W{1,3}(?:forbidden|error) | (?:do not|don't) have permission to (?:access|view) | not authori[sz]ed to (?:access|view) | (?:site|website|content|page)\b.{0,40}? is (?:currently )?(?:not |un)available in (?:your|most european) (?:countr|region|location)
    zugriff (?:verweigert|nicht erlaubt) | acces (?:refuse|interdit) | acceso (?:denegado|prohibido) | accesso negato | acesso negado | toegang geweigerd | odmowa dostepu | dostep zabroniony | atkomst nekad | доступ запрещ`)],
  ['login', anyOf(String.raw`
    (?:log|sign) ?in to (?:continue|view|see|read|access|your account) | you (?:must|need to) (?:be )?(?:log|sign)(?:ged|ed)? ?in | (?:login|sign-in|authentication) (?:is )?required | your session has expired | (?:page|content|site) is password.protected
    melden sie sich an, um | melde dich an, um | anmeldung erforderlich | sie mussen (?:angemeldet|eingeloggt) sein | connectez-vous pour (?:continuer|acceder|voir|lire) | vous devez (?:etre connecte|vous connecter) | veuillez vous (?:connecter|identifier)
    inici[ae]r? sesion para (?:continuar|ver|acceder) | accedi per (?:continuare|visualizzare|vedere) | (?:inicie sessao|faca login) para | log in om (?:verder|door|deze) | zaloguj sie,? aby | logga in for att`)],
  ['outage', anyOf(String.raw`
    internal server error | bad gateway | gateway time-?out | service (?:is )?(?:temporarily |currently )?unavailable | too many requests | (?:error|http)\W{1,3}5\d\d\b | web server is down | (?:application|runtime|server|database|critical) error | error establishing a database
    (?:site|website|page|store|shop) (?:is )?(?:currently |temporarily )?(?:unavailable|not available|offline|down\b) | page isn't (?:available|working) | (?:down for|under|undergoing|performing(?: some)?) (?:scheduled |planned |routine )?maintenance | we(?:'ll| will) be (?:right )?back (?:soon|shortly)
    something(?:'s| has)? (?:went|gone) wrong(?! while submitting) | (?:an|unexpected) error (?:has )?occurred | experiencing (?:technical (?:difficulties|issues|problems)|(?:a )?(?:very )?high (?:demand|traffic|volume)) | you are now in (?:line|the queue) | page contains the following errors | request could not be satisfied
    wegen wartungsarbeiten | fuhren .{0,30}wartungsarbeiten | (?:vorubergehend|derzeit|zurzeit|momentan) (?:leider )?nicht erreichbar | (?:seite|dienst) (?:ist )?(?:vorubergehend |derzeit )?nicht verfugbar | fehler (?:ist )?aufgetreten | (?:etwas|was) (?:ist )?schief ?ge(?:laufen|gangen) | interner serverfehler | sind (?:gleich|bald|in kurze) wieder
    (?:est|site|sommes|actuellement) en (?:cours de )?maintenance | (?:site|service|page) (?:est )?(?:momentanement |temporairement |actuellement )?indisponible | une erreur (?:\S+ )?(?:est survenue|s'est produite) | erreur interne | victime de son succes | trop de (?:requetes|demandes)
    (?:sitio|estamos|web|pagina) (?:esta )?en mantenimiento | (?:servicio|sitio|pagina) (?:temporalmente )?no (?:esta )?disponible | se ha producido un error | ha ocurrido un error | algo (?:salio|ha ido|ha salido) mal
    (?:sito|siamo) (?:e )?(?:attualmente |temporaneamente )?in manutenzione | (?:servizio|sito|pagina) (?:temporaneamente |momentaneamente )?non (?:e )?disponibile | si e verificato un errore | qualcosa e andato storto | (?:site|estamos) (?:esta )?em manutencao | ocorreu um erro | (?:servico|site) (?:temporariamente )?indisponivel
    (?:in|wegens|bezig met) onderhoud | tijdelijk niet (?:bereikbaar|beschikbaar) | er (?:is|ging) iets (?:mis|fout) | fout opgetreden | przerwa techniczna | wystapil (?:nieoczekiwany )?blad | cos poszlo nie tak | nagot gick fel | noget gik galt | noe gikk galt`)],
  ['redirect', anyOf(String.raw`
    redirecting\b | you (?:are being|will be) redirected | (?:page|document) has moved | object moved | sie werden .{0,30}weitergeleitet | redirection (?:en cours|vers) | vous allez etre redirige | redirigiendo | reindirizzamento | u wordt doorgestuurd`)],
]; // prettier-ignore

/** Words that say nothing within a sentence, but much when they are the whole title or heading. */
export const headlines: [WrongPage, RegExp][] = [
  ['challenge', /^(?:just a moment|one more step|attention required|(?:security|browser|bot|human) (?:check(?:point)?|verification)|verification required|(?:\w+ )?captcha|robot check|ddos-guard|client challenge|nur einen moment|einen moment bitte|sicherheits(?:uber)?prufung|un instant|verification de securite|un momento|solo un momento|ci siamo quasi|um momento|even geduld|cierpliwosci)$/],
  ['missing', /^(?:(?:oops\W+)?4(?:04|10)|not found|nothing found|nicht gefunden|introuvable|no encontrado|niet gevonden)$/],
  ['denied', /^(?:40[13]|forbidden|(?:401 )?unauthori[sz]ed|verboten|interdit)$/],
  ['outage', /^(?:50[0234]|o+ps|error(?: page)?|fehler|erreur|errore|erro|maintenance mode|site maintenance|under construction|wartungsmodus|wartungsarbeiten|maintenance en cours|waiting room|we'll be (?:right )?back)$/],
  ['parked', /^(?:domain (?:for sale|parking|parked|expired)|parked domain|account suspended|it works|default web site page)$/],
]; // prettier-ignore

export const loginHeadline =
  /^(?:(?:member |customer |partner |kunden-?)?(?:log|sign)[ -]?(?:in|on)|anmeld(?:en|ung)|einloggen|connexion|se connecter|identifi(?:cation|ez-vous)|inici(?:ar|a|o de) (?:sesion|sessao)|accedi|entrar|inloggen|aanmelden|zaloguj sie|logowanie|logga in|log ind|logg inn|welcome back)(?: (?:to|a|bei|en|bij|or|ou|oder) .{1,40})?$/;

export const consentHeadline = anyOf(String.raw`
  before you continue | we (?:value|respect|care about) your privacy | your privacy choices | (?:accept|allow)(?: the use of)? cookies | we use cookies | bevor (?:sie|du) | wie (?:mochten|wollen) sie .{1,40} (?:nutzen|lesen) | mit werbung
  avant (?:de continuer|d'acceder) | (?:autoriser|accepter) .{0,25}cookies | antes de (?:continuar|ir a) | prima di (?:continuare|passare) | voordat (?:je|u) (?:verdergaat|doorgaat) | zanim przejdziesz | innan du fortsatter`);

export const consentTalk =
  /cookie|tracking|consent|partner|personali[sz]|advertis|werbung|einwillig|zustimm|publici|traceur|toestemming|zgod/;

export const needsScript = anyOf(String.raw`
  (?:enable|turn on|activate|requires?|needs?|without|activ\w+|aktivier\w+|benotig\w+|ohne|sans|necessite|habilit\w+|abilit\w+|attiv\w+|ativ\w+|wlacz\w*|schakel)\b.{0,30}\b(?:javascript|js)\b
  javascript\b.{0,40}(?:enabled|disabled|required|not available|turned off|turn|aktivier|erforderlich|active|requis|habilit|desactiv|abilit|ingeschakeld|uitgeschakeld|inschakelen|nodig|wylacz)
  browser is (?:not |no longer |un)supported | unsupported browser`);

export const loading =
  /^(?:loading|please wait|wird geladen|ladt|laden|chargement|cargando|caricamento|carregando|a carregar|ladowanie|laddar)\b.{0,25}$/;

/** Whether a text only holds the place of one that a script or a consent would bring. */
export function isPlaceholder(text: string): boolean {
  const folded = fold(text);
  return folded === '' || needsScript.test(folded) || loading.test(folded) || /cookie|tracking/.test(folded);
}

/** A heading that names a document or an offer: what follows may well talk about errors and captchas. */
export const documentHeading =
  /terms|conditions|privacy|polic(?:y|ies)|agreement|guidelines|offer|pric(?:e|ing)|fees|faq|help|how to|status|notice|bedingungen|\bagb\b|datenschutz|richtlinie|angebot|preis|hilfe|confidentialite|politi(?:que|ca)|mentions|offre|tarif|\baide\b|terminos|condiciones|privacidad|oferta|precio|termini|condizioni|informativa|offerta|prezzi|termos|voorwaarden|aanbieding|regulamin|cennik|villkor/;

/** Before a phrase in its sentence, these show that it is talked about and not said. */
export const reported =
  /["“„«]|\b(?:if|when|whenever|may|might|could|should|such as|in case|uses?|wenn|falls|kann|konnen|lorsque|si|peut|pouvons|cuando|puede|quando|als|wanneer|jesli)\b/;
